// How to watch a Gpu at work. Observers never change a pixel.
#pragma once

#include <optional>
#include <vaquita/base/error.hpp>
#include <vaquita/base/image.hpp>
#include <vaquita/gpu/traces.hpp>
#include <vaquita/gx/commands.hpp>
#include <vaquita/gx/copy.hpp>

namespace vaquita {

struct CommandEvent {
  const Command& command;
  /// How many bytes the Gpu had taken before this command or, in a display list, before the call.
  u64 offset = 0;
  std::optional<u32> list_address;  ///< Where the command lies, if in a display list.
  u64 draw = 0;                     ///< How many draw commands came before. Reports cite it.
};

/// The reports that cost time to gather. They are made only while some observer asks for them.
struct Watch {
  bool activity = false;       ///< on_activity and Gpu::last_writers.
  bool triangles = false;      ///< on_triangle.
  bool tallies = false;        ///< Gpu::tallies.
  std::optional<Point> pixel;  ///< on_fragment, for this EFB pixel.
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
  /// A picture is complete. See Gpu::picture.
  virtual void on_picture(const Image& /*picture*/) {}
  virtual void on_token(u16 /*token*/, bool /*interrupt*/) {}
  virtual void on_draw_done() {}
  virtual void on_diagnostic(const Diagnostic& /*diagnostic*/) {}

  // Drawing is deferred, so these come later than their draw's on_command: by the next copy,
  // read-back or Gpu::finish. Each kind comes in stream order.

  /// Once for every draw command, empty ones too.
  virtual void on_activity(const DrawActivity& /*activity*/) {}
  virtual void on_triangle(const TriangleTrace& /*triangle*/) {}
  virtual void on_fragment(const FragmentTrace& /*fragment*/) {}
};

}  // namespace vaquita
