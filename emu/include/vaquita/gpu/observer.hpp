// How to watch a Gpu at work. Observers never change a pixel.
#pragma once

#include <memory>
#include <optional>
#include <vaquita/base/error.hpp>
#include <vaquita/base/image.hpp>
#include <vaquita/gpu/traces.hpp>
#include <vaquita/gx/commands.hpp>
#include <vaquita/gx/copy.hpp>

namespace vaquita {

namespace core {
class ObserverList;
}

struct CommandEvent {
  const Command& command;
  /// How many bytes the Gpu had taken before this command or, in a display list, before the call.
  u64 offset = 0;
  std::optional<u32> list_address;  ///< Where the command lies, if in a display list.
  u64 draw = 0;                     ///< How many draw commands came before. Reports cite it.
};

/// The reports that cost time to gather. They are made only while some observer asks for them.
struct Watch {
  bool activity = false;         ///< on_activity and Gpu::last_writers.
  bool texture_tiles = false;    ///< on_texture_tiles.
  bool triangles = false;        ///< on_triangle.
  bool tallies = false;          ///< Gpu::tallies.
  std::optional<Point> pixel{};  ///< on_fragment, for this EFB pixel.
  bool commands = true;          ///< on_command.
  bool layers = false;           ///< Gpu::layers.
  bool writers = false;          ///< Gpu::last_writers alone, which costs far less than activity.
  bool edges = false;            ///< on_edges, which costs far less than on_triangle.
};

/// Every call comes on the thread that drives the Gpu, in an order that does not depend on the
/// thread count or the SIMD target. Observers may read from the Gpu, but not write to it.
class Observer {
 public:
  virtual ~Observer() = default;

  /// Asked once, when the observer is added.
  virtual Watch watch() const { return {}; }

  /// A command is about to run. The commands of a display list follow its call.
  virtual void on_command(const CommandEvent& /*event*/) {}
  /// A copy is about to start: everything before it has been drawn and reported.
  virtual void on_copy(const CopyPlan& /*copy*/) {}
  /// A display copy has been made, and Gpu::display_lines holds what it wrote.
  virtual void on_display_copy(const CopyPlan& /*copy*/) {}
  /// Gpu::note_scan_out has ended a frame.
  virtual void on_scan_out() {}
  virtual void on_token(u16 /*token*/, bool /*interrupt*/) {}
  virtual void on_draw_done() {}
  virtual void on_diagnostic(const Diagnostic& /*diagnostic*/) {}
  /// Gpu::end_stream has been called. `unfinished` is the start of a command that the end cuts off.
  virtual void on_stream_end(ByteSpan /*unfinished*/) {}

  // Drawing is deferred, so these come later than their draw's on_command: by the next copy,
  // read-back or Gpu::finish. Each kind comes in stream order.

  /// Once for every draw command, empty ones too.
  virtual void on_activity(const DrawActivity& /*activity*/) {}
  /// The tiles that a draw's look-ups touched, region by region of the screen, without most of the
  /// repeats in a region. There is a call for each region, and all come before the draw's
  /// on_activity. The Gpu is still drawing, so this call must not read from it.
  virtual void on_texture_tiles(u64 /*draw*/, std::span<const TextureTile> /*tiles*/) {}
  virtual void on_triangle(const TriangleTrace& /*triangle*/) {}
  /// The sides of each TriangleTrace::outline, many at a time. Within a call, those of rejected
  /// triangles may come early. It must not read from the Gpu either.
  virtual void on_edges(std::span<const OutlineEdge> /*edges*/) {}
  virtual void on_fragment(const FragmentTrace& /*fragment*/) {}
};

/// Keeps an observer on a Gpu for as long as it lives. It and the Gpu may end in either order. An
/// observer that keeps its own handle should declare it as its last member.
class [[nodiscard]] ObserverHandle {
 public:
  ObserverHandle() = default;
  ObserverHandle(ObserverHandle&& other) noexcept { swap(other); }
  ObserverHandle& operator=(ObserverHandle other) noexcept {
    swap(other);
    return *this;
  }
  /// Calls no observer, so this one is not told of the draws that are still queued.
  ~ObserverHandle();

 private:
  friend class core::ObserverList;

  void swap(ObserverHandle& other) noexcept {
    std::swap(list_, other.list_);
    std::swap(observer_, other.observer_);
  }

  std::weak_ptr<core::ObserverList> list_;
  const Observer* observer_ = nullptr;
};

}  // namespace vaquita
