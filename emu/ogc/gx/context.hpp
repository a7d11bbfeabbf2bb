// The state behind the GX_* functions: what libogc keeps on the CPU, and the way to the GPU.
#pragma once

#include <ogc/gx.h>

#include "ogc/bridge/bridge.hpp"
#include "ogc/gx/open_draw.hpp"
#include "stream/files/tpl.hpp"

namespace vaquita::ogc {

/// What GX needs of the rest of the console.
class Host {
 public:
  virtual ~Host() = default;

  virtual const GXRModeObj& video_mode() const = 0;
  /// The framebuffer that is being scanned out; null if none is, or in the vertical blank.
  virtual const void* framebuffer_on_screen() const = 0;
  /// As the Bridge's `on_pass`.
  virtual void on_pass(const Frame& commands) = 0;
  /// Follows on_pass, when GX can be called again.
  virtual void after_display_copy() = 0;
  /// The CPU is about to write into the EFB, which no Frame can hold.
  virtual void on_poke() = 0;
  /// Says why a call has failed, where libogc would only return a code.
  virtual void on_notice(const std::string& message) = 0;
};

/// Display copies and texture copies use the same registers, so libogc keeps a set of values for
/// each, and writes the right set just before a copy.
struct CopySetup {
  bp::CopySource corner;
  bp::CopySize size;
  bp::CopyStride stride;
  bp::Copy control;
  bool depth = false;
};

/// Registers cannot be read back, so the library remembers what it wrote.
struct Shadow {
  Registers registers = Registers::startup();
  u32 normal_vectors = 0;  ///< As xf::InputCounts::normals.
  u32 scaled_stages = 0;   ///< Bit n: the map of TEV stage n sets the scale of its coordinate.
  u32 manual_scales = 0;   ///< Bit n: the program sets the scale of coordinate n.
  CopySetup display_copy{};
  CopySetup texture_copy{};
};

class Context {
 public:
  Context(Host& console, const GpuOptions& options);

  // These read and write registers through the shadow. An index past the last of a family wraps
  // round.
  template <Register R>
  R get(u32 index = 0) const {
    return shadow.registers.get<R>(index % R::slot.count);
  }
  template <Register R>
  void set(R value, u32 index = 0) {
    shadow.registers.set(value, index % R::slot.count);
    fifo().set(value, index % R::slot.count);
  }
  template <Register R>
  void edit(auto&& change, u32 index = 0) {
    R value = get<R>(index);
    change(value);
    set(value, index);
  }
  // Some registers are built up by several calls, so libogc sends them only when the next draw
  // begins.
  template <Register R>
  void set_later(R value, u32 index = 0) {
    shadow.registers.set(value, index % R::slot.count);
    defer(R::slot.bus, R::slot.address(index % R::slot.count));
  }
  template <Register R>
  void edit_later(auto&& change, u32 index = 0) {
    R value = get<R>(index);
    change(value);
    set_later(value, index);
  }
  /// The sizes of textures, or their pairing with coordinates, have changed.
  void rescale_later() { rescale_ = true; }
  void send_deferred();

  /// Ends the open draw, if there is one, and returns the encoder for the next command.
  Encoder& fifo();
  /// Runs the commands written so far. A command that reads the program's memory must be submitted
  /// at once, before the program can change that memory.
  void submit();
  /// Submits, and tells the program that the GPU has caught up.
  void wait_for_gpu();
  /// Drops whatever has not been submitted.
  void abort();

  void load_indexed(command::LoadIndexed load);
  void begin(Primitive primitive, u32 vat, u64 count);
  void end();
  template <class... Numbers>
  void put(VertexPart part, Numbers... numbers) {
    if (draw_.is_open() && !redirect_) {
      draw_.add(part, numbers...);
    } else if (accepts_outside_draw(part)) {
      (redirect_ ? redirect_->bytes : fifo_).put(numbers...);
    }
  }

  void begin_list(std::span<u8> buffer);
  /// Returns the list's size, or 0 if it did not fit in its buffer.
  u32 end_list();
  bool in_list() const { return list_.has_value(); }
  /// Sends writes to the pipe into host memory, or with null, back to the FIFO.
  void redirect(u8* destination);

  Gpu& gpu() { return bridge.gpu(); }
  hazards::Log& log() { return bridge.log(); }

  Host& host;
  HostMemory memory;
  Bridge bridge;
  SourceLine site;  ///< The program's latest call that reported its file and line.
  Shadow shadow;
  bool lists_keep_state = true;  ///< Recording a display list leaves the shadow as it was.
  bool drew_since_retrace = false;

  GXFifoObj first_fifo{};
  GXFifoObj cpu_fifo{};
  GXFifoObj gp_fifo{};
  bool at_breakpoint = false;
  lwp_t thread = 0;
  GXDrawDoneCallback on_draw_done = nullptr;
  GXDrawSyncCallback on_draw_sync = nullptr;
  GXBreakPtCallback on_breakpoint = nullptr;

  std::array<GXTexRegion, 12> texture_regions{};
  std::array<GXTlutRegion, 20> palette_regions{};
  GXTexRegionCallback texture_region = nullptr;
  GXTlutRegionCallback palette_region = nullptr;

  std::unordered_map<std::string, std::vector<TplTexture>> tpl_files;  ///< Keyed by content.

  PokeMode poke_mode;
  bp::AlphaTest poke_alpha_test;
  u8 peek_alpha = GX_READ_FF;

  bool timed = false;  ///< Whether the timing model has been switched on.
  u32 metric0 = GX_PERF0_NONE;
  u32 metric1 = GX_PERF1_NONE;
  u64 list_bytes_cleared = 0;  ///< Bridge::list_bytes when the counters were last cleared.

 private:
  struct OpenList {
    std::span<u8> buffer;
    Shadow shadow;
    Encoder fifo;
  };
  struct Redirect {
    u8* destination = nullptr;
    Encoder bytes;
  };

  void defer(Bus bus, u32 address);
  void send_scales();
  bool accepts_outside_draw(VertexPart part);
  void close_draw(bool ended);
  void submit(SourceLine origin);
  void deliver_events();

  Encoder fifo_;
  OpenDraw draw_;
  std::vector<std::pair<Bus, u32>> deferred_;
  bool rescale_ = false;
  bool raw_commands_ = false;  ///< The latest command is one that the program wrote to the pipe.
  std::optional<OpenList> list_;
  std::optional<Redirect> redirect_;
};

/// The context of the one console. The Runtime holds it.
Context& gx();

/// Gives a libogc number the type of the register field that it goes into.
template <class Field>
constexpr Field as(auto value) {
  return static_cast<Field>(value);
}

constexpr u32 with_bit(u32 bits, u32 number, bool value) {
  return (bits & ~(1U << number)) | (value ? 1U << number : 0);
}

/// The format whose tiles a GX_TF_ or GX_CTF_ format has.
TextureFormat tiles_of(u32 format);

/// BP registers hold addresses in lines of 32 bytes. This gives the one that stands for a host
/// pointer.
inline u32 line_of(const void* pointer) { return gx().memory.handle(pointer) / line_size; }

}  // namespace vaquita::ogc
