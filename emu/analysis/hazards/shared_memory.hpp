// The rules for memory that the CPU shares with the GPU.
//
// An executable and a desktop build find out in different ways what the CPU has done: one from the
// emulated CPU, the other from the host's memory. Both bring what they find here, to be judged.
#pragma once

#include <unordered_map>
#include <vaquita/gx/commands.hpp>
#include <vaquita/gx/copy.hpp>
#include <vaquita/gx/texture_layout.hpp>

#include "analysis/hazards/heap_blocks.hpp"
#include "stream/feed.hpp"

namespace vaquita::hazards {

enum class BufferUse : u8 {
  // The GPU reads these.
  texture,
  palette,
  vertex_array,
  xf_array,  ///< Of matrices or lights.
  called_list,
  // These are written behind the back of the CPU's cache.
  texture_copy,
  framebuffer,
  recorded_list,
  redirected_pipe,
  fifo,
};

constexpr bool is_written(BufferUse use) { return use >= BufferUse::texture_copy; }
/// Arrays are the one thing that the GPU addresses by the byte, and not by the line.
constexpr bool needs_alignment(BufferUse use) {
  return use != BufferUse::vertex_array && use != BufferUse::xf_array;
}
/// "a texture"
std::string_view describe(BufferUse use);

/// Some memory that a command or a call has the GPU read or write.
struct BufferAccess {
  BufferUse use{};
  u64 address = 0;  ///< Physical in an executable, and the host's in a desktop build.
  u64 size = 0;
  u64 offset = 0;                    ///< Of the command, in the whole stream.
  std::optional<SourceLine> call{};  ///< Or else the call.

  bool overlaps(u64 start, u64 count) const {
    return start < address + size && address < start + count;
  }
};

/// The levels down to 1x1. The highest LOD may name more, but no program stores them.
TextureShape stored_levels(TextureShape shape);

/// Whether all of a draw's vertices are at one place, so that it fetches no texel. Text libraries
/// draw a space like that, from a texture of no size, which GX takes for one of 1024x1024.
bool covers_nothing(const command::Draw& draw);

/// What is known of the television at a display copy into the XFB that it shows.
struct BeamState {
  double seconds_since_retrace = 0;
  bool drew_since_retrace = false;
  bool has_ever_drawn = false;
  u64 earlier_copies = 0;  ///< To any XFB.
};

class SharedMemoryRules {
 public:
  /// What a copy to a texture has written.
  struct CopyResult {
    BufferAccess copy;
    bool signalled = false;  ///< A token or draw-done follows the copy in the stream.
    bool awaited = false;
    bool watched = true;  ///< The CPU's next access is to be passed to note_cpu_access.
    bool cached = false;  ///< The CPU has loaded some of it, and not dropped it from its cache.
    bool stale = false;   ///< It did so before this copy.
    u32 waits_unread = 0;
  };
  static constexpr std::size_t most_copy_results = 16;

  /// If it is not set, nothing is reported.
  std::function<void(const ProgramHazard&)> report;

  // The buffer itself.

  void check_alignment(const BufferAccess& access) const;
  /// `room` is how much of the buffer lies at or after the access's address.
  void check_room(const BufferAccess& access, u64 room) const;
  void report_unaligned_allocation(const BufferAccess& access) const;
  void report_freed(const BufferAccess& access) const;

  /// The program has said how many entries a palette has.
  void note_palette(u64 address, u32 entries);
  /// How much of an access the program answers for. libogc loads a whole region of texture memory
  /// however short the palette is, and what follows the palette does no harm.
  u64 meant_size(const BufferAccess& access) const;

  // The CPU's writes.

  void report_unflushed(const BufferAccess& access) const;
  void report_early_change(const BufferAccess& access) const;
  void report_write_over_cached_data(const BufferAccess& access) const;

  // The GPU's writes.

  void note_texture_copy(BufferAccess access, const CopyPlan& copy);
  void note_cpu_access(u64 address, bool through_cache);
  /// The program has flushed or invalidated these bytes, so the cache no longer holds them.
  void note_cache_dropped(u64 address, u64 size);
  /// The GPU has come to a token or to draw-done, or has had the time to finish everything.
  void note_signal();
  /// The program has waited for the latest signal.
  void note_signal_awaited();
  std::span<const CopyResult> copy_results() const { return results_; }

  void check_copy_to_displayed_xfb(const BufferAccess& access, const BeamState& beam) const;

 private:
  void tell(ProgramHazard::Kind kind, const BufferAccess& access, std::string message) const;

  std::unordered_map<u64, u32> palette_sizes_;
  std::vector<CopyResult> results_;  ///< The oldest first.
};

}  // namespace vaquita::hazards
