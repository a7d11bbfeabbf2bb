// The state behind the GX_* functions: what libogc keeps on the CPU, and the way to the GPU.
#pragma once

#include <ogc/gx.h>

#include <set>

#include "ogc/bridge/bridge.hpp"
#include "ogc/gx/arguments.hpp"
#include "ogc/gx/libogc_bugs.hpp"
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
  virtual double seconds_since_retrace() const = 0;
  /// As the Bridge's `on_pass`.
  virtual void on_pass(const Frame& commands) = 0;
  /// Follows on_pass, when GX can be called again.
  virtual void after_display_copy() = 0;
  /// A draw or a display list is about to begin.
  virtual void before_draw() = 0;
  /// The CPU is about to write into the EFB, which no Frame can hold.
  virtual void on_poke() = 0;
  /// Says why a call has failed, where libogc would only return a code.
  virtual void on_notice(const std::string& message) = 0;
};

/// Display copies and texture copies use the same registers, so libogc keeps a set of values for
/// each, and writes the right set just before a copy.
struct CopySetup {
  std::optional<bp::CopySource> corner;
  std::optional<bp::CopySize> size;
  std::optional<bp::CopyStride> stride;
  bp::Copy control;
  bool depth = false;
};

/// Registers cannot be read back, so the library remembers what it wrote. It takes those that it
/// has not written for zeros.
struct Shadow {
  Registers registers{};
  u32 normal_vectors = 0;  ///< As xf::InputCounts::normals.
  u32 scaled_stages = 0;   ///< Bit n: the map of TEV stage n sets the scale of its coordinate.
  u32 manual_scales = 0;   ///< Bit n: the program sets the scale of coordinate n.
  CopySetup display_copy{};
  CopySetup texture_copy{};
  std::array<GXTlutRegion, GX_BIGTLUT3 + 1> palette_regions{};
  u32 metric0 = GX_PERF0_NONE;
  u32 metric1 = GX_PERF1_NONE;

  // What the program has asked for, where libogc may do something else.
  xf::ChannelControl asked_alpha1{};
  std::array<u32, GX_MAX_TEXMAP> asked_palette_positions{};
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
  /// Changes the shadow alone, where libogc sends nothing.
  template <Register R>
  void edit_shadow(auto&& change, u32 index = 0) {
    R value = get<R>(index);
    change(value);
    shadow.registers.set(value, index % R::slot.count);
  }
  /// The sizes of textures, or their pairing with coordinates, have changed.
  void rescale_later() { rescale_ = true; }
  /// The same, at a call after which libogc forgets to scale the coordinates again.
  void miss_rescale();
  void send_deferred();

  /// Ends the open draw, if there is one, and returns the encoder for the next command.
  Encoder& fifo();
  /// Runs the commands written so far. A command that reads the program's memory must be submitted
  /// at once, before the program can change that memory.
  void submit();
  /// GX_Flush: sends what was deferred, and submits.
  void flush();
  /// Submits, and tells the program that the GPU has caught up.
  void wait_for_gpu(Awaited awaited = Awaited::everything);
  /// Drops whatever has not been submitted.
  void abort();
  void forget_deferred();

  void load_indexed(command::LoadIndexed load);
  void begin(Primitive primitive, u32 vat, u64 count);
  void end();
  template <class... Numbers>
  void put(VertexPart part, Numbers... numbers) {
    if (draw_.is_open()) {
      draw_.add(part, numbers...);
    } else if (accepts_outside_draw(part)) {
      fifo_.put(numbers...);
    }
  }

  void begin_list(std::span<u8> buffer);
  /// Returns the list's size, or 0 if it did not fit in its buffer.
  u32 end_list();
  bool in_draw() const { return draw_.is_open(); }
  bool in_list() const { return list_.has_value(); }
  /// Whether commands go into the program's memory, and not to the GPU.
  bool is_recording() const { return list_ || redirect_; }
  /// Sends writes to the pipe into host memory, or with null, back to the FIFO.
  void redirect(u8* destination);

  Gpu& gpu() { return bridge.gpu(); }
  hazards::Log& log() { return bridge.log(); }

  Host& host;
  HostMemory memory;
  Bridge bridge;
  SourceLine site;  ///< The program's latest call that reported its file and line.
  Shadow shadow;
  LatentBugs bugs;
  bool is_gamecube = false;      ///< libogc is built once for each console, and the two differ.
  bool lists_keep_state = true;  ///< Recording a display list leaves the shadow as it was.
  bool drew_since_retrace = false;

  GXFifoObj first_fifo{};
  GXFifoObj cpu_fifo{};
  GXFifoObj gp_fifo{};
  bool at_breakpoint = false;
  bool draw_done_came = false;  ///< Since the latest GX_SetDrawDone.
  lwp_t thread = 0;
  GXDrawDoneCallback on_draw_done = nullptr;
  GXDrawSyncCallback on_draw_sync = nullptr;
  GXBreakPtCallback on_breakpoint = nullptr;

  /// The default cache regions: one set for indexed textures, one for direct ones, and on a Wii one
  /// for mipmaps.
  std::array<GXTexRegion, GX_MAX_TEXMAP> indexed_regions{};
  std::array<GXTexRegion, GX_MAX_TEXMAP> direct_regions{};
  std::array<GXTexRegion, GX_MAX_TEXMAP> mipmap_regions{};
  u32 indexed_loads = 0;
  u32 direct_loads = 0;
  std::unordered_map<u32, PaletteFormat> palette_formats;  ///< As last loaded at each position.
  GXTexRegionCallback texture_region = nullptr;
  GXTlutRegionCallback palette_region = nullptr;

  std::unordered_map<std::string, std::vector<TplTexture>> tpl_files;  ///< Keyed by content.
  std::unordered_set<const void*> opened_tpl_data;
  /// Which textures of each file on disc have been read, by the file's `tpl_file`.
  std::deque<std::unordered_set<s32>> read_tpl_textures;
  std::unordered_set<u32> freed_tpl_texels;  ///< Handles.

  PokeMode poke_mode;
  bp::AlphaTest poke_alpha_test;
  u8 peek_alpha = GX_READ_FF;

  bool timed = false;  ///< Whether the timing model has been switched on.

 private:
  struct OpenList {
    std::span<u8> buffer;
    Shadow shadow;
    Encoder fifo;
  };
  struct Redirect {
    u8* destination = nullptr;
    Encoder fifo;
  };

  void defer(Bus bus, u32 address);
  void send_scales();
  bool accepts_outside_draw(VertexPart part);
  void close_draw(bool ended);
  void submit(SourceLine origin);
  void deliver_events();

  Encoder fifo_;
  OpenDraw draw_;
  std::set<std::size_t> deferred_;  ///< Places in the order in which such registers are sent.
  bool rescale_ = false;
  bool raw_commands_ = false;  ///< The latest command is one that the program wrote to the pipe.
  std::optional<OpenList> list_;
  std::optional<Redirect> redirect_;
};

/// The context of the one console. The Runtime holds it.
Context& gx();

constexpr u32 with_bit(u32 bits, u32 number, bool value) {
  return (bits & ~(1U << number)) | (value ? 1U << number : 0);
}

/// Libraries bracket changes to texture state with this write, which changes nothing.
inline void texture_barrier() { gx().set(gx().get<bp::IndirectMaps>()); }

inline Compare comparison(u8 function) {
  return as<Compare>(one_of(function, GX_ALWAYS + 1, "the comparison"));
}

inline u32 tev_stage_number(u8 stage) { return one_of(stage, GX_MAX_TEVSTAGE, "the TEV stage"); }

/// The format whose tiles a GX_TF_ or GX_CTF_ format has.
TextureFormat tiles_of(u32 format);
bool is_texture_format(u32 format);
bool is_copy_format(u32 format);
bool is_indexed_format(u32 format);

// The parts of GX_Init and GX_AbortFrame that other files hold.
void init_tmem();
void forget_vertex_formats();

/// BP registers hold addresses in lines of 32 bytes. This gives the one that stands for a host
/// pointer.
inline u32 line_of(const void* pointer) { return gx().memory.handle(pointer) / line_size; }

}  // namespace vaquita::ogc
