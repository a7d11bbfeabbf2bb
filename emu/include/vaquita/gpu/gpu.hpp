// The emulated GPU: command bytes and main memory in, EFB copies out.
#pragma once

#include <memory>
#include <string>
#include <vaquita/gpu/efb_access.hpp>
#include <vaquita/gpu/observer.hpp>
#include <vaquita/gpu/timing_options.hpp>
#include <vaquita/gx/memory.hpp>
#include <vaquita/gx/stream_position.hpp>
#include <vector>

namespace vaquita {

class Gpu;
class Timing;

namespace core {
class CommandProcessor;
class Workers;
/// For the library's own use, between two writes.
Workers& workers_of(Gpu& gpu);
struct GpuState;
}  // namespace core
namespace timing {
class Timeline;
}

/// The SIMD targets that this machine can run, best first. All draw the same pixels.
std::vector<std::string> simd_targets();

struct GpuOptions {
  static constexpr unsigned max_threads = 256;

  unsigned threads = 0;  ///< The caller's included; 0 is one for each core.
  std::string simd{};    ///< One of simd_targets(); empty is the best.
  /// The most work between two display copies, in units of about one pixel through one TEV stage.
  /// A console gets through 16 million of those in a frame. A stream that passes the limit gets a
  /// StreamError by its next copy or its end, always at the same command. Until then, read-backs
  /// may lack the triangles that were past the limit.
  u64 work_limit = u64{1} << 32;
  std::optional<TimingOptions> timing{};  ///< Set it to learn how long a console would take.
};

/// A display list that Gpu::write_pass has stopped in.
struct PausedList {
  u64 call_offset = 0;  ///< As CommandEvent::offset.
  u32 address = 0;
  u32 size = 0;
  u32 bytes_run = 0;
};

/// Holds no global state, so several can work side by side. One thread drives each.
class Gpu {
 public:
  using Snapshot = std::shared_ptr<const core::GpuState>;

  /// Starts as by `reset(Registers::startup())`. The memory must outlive the Gpu, and may be
  /// written between any two calls.
  explicit Gpu(Memory& memory, const GpuOptions& options = {});
  Gpu(const Gpu&) = delete;
  Gpu& operator=(const Gpu&) = delete;
  ~Gpu();

  /// Starts afresh from these registers and this TMEM image (zeros if empty), with the EFB cleared
  /// to their clear colour and depth.
  void reset(const Registers& registers, ByteSpan tmem = {});

  /// Runs commands. The bytes may be split anywhere, even inside a command. After a StreamError
  /// the command at fault has been passed over, offset() says where the next one starts, and the
  /// bytes from there on have not been taken.
  void write(ByteSpan bytes);
  /// The same, but stops after a display copy and says whether it did. offset() then tells how many
  /// of the bytes were taken. If the copy is in a display list, the rest of that list runs at the
  /// start of the next write.
  bool write_pass(ByteSpan bytes);
  const std::optional<PausedList>& paused_list() const;
  /// Drops the rest of the paused list.
  void abandon_list();
  /// Needs timing. Lets `cycles` clocks pass, takes as many of the bytes as the command processor
  /// reaches in that time, and returns how many. If it takes them all, the GPU then stands idle.
  std::size_t run(ByteSpan bytes, u64 cycles);
  /// Draws everything that is queued. Copies and read-backs do so by themselves.
  void finish();
  /// Says that the television has shown a frame that no display copy made, as it does when the CPU
  /// draws into the XFB. It only tells the observers, so that they count that frame.
  void note_scan_out();
  /// Says that no more bytes will come. Throws StreamError if a command is unfinished.
  void end_stream();
  /// Forgets cached texels, as a bp::TextureInvalidate of everything does.
  void invalidate_textures();

  const Registers& registers() const;
  const Memory& memory() const;
  ByteSpan tmem() const;
  u64 offset() const;      ///< How many bytes have been taken.
  u64 draw_count() const;  ///< How many draw commands have run.
  StreamPosition position() const { return {offset(), draw_count()}; }
  u16 token() const;
  BoundingBox bounding_box();

  /// The XFB lines that the latest display copy wrote, as a television shows them; empty before the
  /// first. They are a whole picture or one pass of it, which a Player can tell.
  std::shared_ptr<const Image> display_lines() const;

  /// A part of the EFB. With antialiasing, colours are the mean of their three samples and depths
  /// are those of the first.
  Image color_buffer(Rect area = {0, 0, efb_width, efb_height});
  DepthImage depth_buffer(Rect area = {0, 0, efb_width, efb_height});
  /// A part of the EFB that holds all that has been drawn or cleared since the last call.
  Rect take_drawn_area();

  // The CPU's access to the EFB. All throw Error for a pixel outside it.
  Rgba8 peek_color(Point pixel);
  u32 peek_depth(Point pixel);  ///< From a 16-bit buffer, the compressed code.
  void poke_color(Point pixel, Rgba8 color, const PokeMode& mode = {});
  void poke_depth(Point pixel, u32 depth, const PokeMode& mode = {});

  /// The whole state but main memory, which has snapshots of its own. Any Gpu can restore it,
  /// and then has timing on or off as the snapshot had.
  Snapshot snapshot();
  void restore(const Snapshot& snapshot);

  /// Turns timing on, with its clock at zero, or off. Timing's callbacks start empty.
  void set_timing(const std::optional<TimingOptions>& options);
  bool has_timing() const { return timeline_ != nullptr; }
  /// Draws everything that is queued, so that it is up to date. Throws Error if timing is off.
  Timing& timing();

  /// The observer is told of everything from now until the handle ends, and must outlive the
  /// handle. Not for use from inside an observer.
  ObserverHandle observe(Observer& observer);

  /// Needs Watch::writers, activity or tallies. For each EFB pixel, one more than the number of the
  /// draw that last wrote its colour, modulo 2^32; 0 if none has since it was cleared.
  Grid<u32> last_writers(Rect area = {0, 0, efb_width, efb_height});
  /// Needs Watch::tallies.
  Grid<PixelTally> tallies(Rect area = {0, 0, efb_width, efb_height});
  void reset_tallies();
  /// Needs Watch::layers.
  Grid<PixelLayers> layers(Rect area);
  /// Follows one vertex of a draw through the transform unit, under the current registers.
  VertexTrace trace_vertex(const command::Draw& draw, u32 vertex);
  /// The same for all of its vertices. An observer may call it when it is told of the draw.
  std::vector<VertexTrace> trace_vertices(const command::Draw& draw);
  /// The mip levels that a texture map last drew with, which main memory may no longer hold. If it
  /// has none cached that its registers still name, those that it would read now.
  std::vector<Image> texture(u32 map);

 private:
  friend core::Workers& core::workers_of(Gpu& gpu);

  timing::Timeline& timeline();

  std::unique_ptr<core::CommandProcessor> processor_;
  std::unique_ptr<timing::Timeline> timeline_;
};

}  // namespace vaquita
