#include "analysis/hazards/shared_memory.hpp"

#include <fmt/format.h>

#include <bit>

namespace vaquita::hazards {
namespace {

/// Most copies are only ever sampled, and watching one for the CPU's reads costs time. So once the
/// CPU has left a buffer alone for this many waits, it is watched only up to each copy's wait.
constexpr u32 most_waits_unread = 16;
constexpr std::size_t most_palettes = 1 << 16;

/// The vertical blanking lasts some 20 lines, or 1.3 ms. A copy is so much faster than the beam
/// that one which starts a little later spoils only lines that a television hides.
constexpr double seconds_ahead_of_beam = 0.002;
/// Programs clear their two framebuffers at the start, when nobody minds a torn picture.
constexpr u64 opening_clears = 2;

}  // namespace

std::string_view describe(BufferUse use) {
  constexpr std::array<std::string_view, 10> names{"a texture",
                                                   "a palette",
                                                   "a vertex array",
                                                   "an array of matrices or lights",
                                                   "a display list",
                                                   "the destination of a copy",
                                                   "a framebuffer",
                                                   "the buffer for a display list",
                                                   "the destination of the redirected pipe",
                                                   "a FIFO"};
  return names.at(static_cast<u8>(use));
}

TextureShape stored_levels(TextureShape shape) {
  shape.levels = std::min<u32>(shape.levels, std::bit_width(std::max(shape.width, shape.height)));
  return shape;
}

bool covers_nothing(const command::Draw& draw) {
  if (draw.primitive == Primitive::points || draw.layout->matrix_indices != 0) return false;
  const AttributeLayout& position = (*draw.layout)[Attribute::position];
  const u32 size = position.indexed() ? position.index_size() : position.data_size;
  const u8* first = draw.vertex(0) + position.offset;
  for (u32 vertex = 1; vertex < draw.count; ++vertex) {
    if (!std::equal(first, first + size, draw.vertex(vertex) + position.offset)) return false;
  }
  return true;
}

void SharedMemoryRules::tell(ProgramHazard::Kind kind, const BufferAccess& access,
                             std::string message) const {
  if (report) report({kind, std::move(message), access.offset, access.call});
}

void SharedMemoryRules::check_alignment(const BufferAccess& access) const {
  if (!needs_alignment(access.use) || access.address % line_size == 0) return;
  tell(ProgramHazard::Kind::misaligned_buffer, access,
       fmt::format("{} is not at a multiple of 32 bytes, so the GPU uses the bytes before it",
                   describe(access.use)));
}

void SharedMemoryRules::report_unaligned_allocation(const BufferAccess& access) const {
  tell(
      ProgramHazard::Kind::misaligned_buffer, access,
      fmt::format("{} comes from malloc or new, which on a console promise only 8 bytes' alignment",
                  describe(access.use)));
}

void SharedMemoryRules::check_room(const BufferAccess& access, u64 room) const {
  const u64 size = meant_size(access);
  if (size <= room) return;
  const bool written = is_written(access.use);
  tell(written ? ProgramHazard::Kind::write_past_buffer : ProgramHazard::Kind::read_past_buffer,
       access,
       fmt::format("{} has {} bytes, but the GPU {} {}", describe(access.use), room,
                   written ? "writes" : "reads", size));
}

void SharedMemoryRules::report_freed(const BufferAccess& access) const {
  tell(ProgramHazard::Kind::freed_buffer, access,
       fmt::format("the GPU uses {} that has been freed", describe(access.use)));
}

void SharedMemoryRules::note_palette(u64 address, u32 entries) {
  if (palette_sizes_.size() == most_palettes) palette_sizes_.clear();
  palette_sizes_[address] = 2 * entries;
}

u64 SharedMemoryRules::meant_size(const BufferAccess& access) const {
  if (access.use != BufferUse::palette) return access.size;
  const auto known = palette_sizes_.find(access.address);
  return known == palette_sizes_.end() ? access.size : std::min<u64>(access.size, known->second);
}

void SharedMemoryRules::report_unflushed(const BufferAccess& access) const {
  tell(ProgramHazard::Kind::unflushed_data, access,
       fmt::format("the GPU reads {} that was never flushed from the CPU's cache",
                   describe(access.use)));
}

void SharedMemoryRules::report_early_change(const BufferAccess& access) const {
  tell(ProgramHazard::Kind::changed_early, access,
       fmt::format("{} that is read here was changed before draw-done, when the GPU may not have "
                   "read it yet",
                   describe(access.use)));
}

void SharedMemoryRules::report_write_over_cached_data(const BufferAccess& access) const {
  // An XFB is written anew for each frame, so a line from the cache spoils it only for a moment.
  if (access.use == BufferUse::framebuffer) return;
  tell(ProgramHazard::Kind::copy_over_cached_data, access,
       fmt::format("the CPU's cache holds unflushed data for {}, which may later overwrite it",
                   describe(access.use)));
}

void SharedMemoryRules::note_texture_copy(BufferAccess access, const CopyPlan& copy) {
  // What lies between the rows of a copy with gaps is not the copy's, so only its first is watched.
  if (copy.stride != copy.row_bytes) access.size = std::min<u64>(access.size, copy.row_bytes);
  CopyResult result{.copy = access};
  std::erase_if(results_, [&](const CopyResult& earlier) {
    if (!earlier.copy.overlaps(access.address, access.size)) return false;
    result.cached = result.stale = result.cached || earlier.cached;
    result.waits_unread = earlier.waits_unread;
    return true;
  });
  if (results_.size() == most_copy_results) results_.erase(results_.begin());
  results_.push_back(result);
}

void SharedMemoryRules::note_cpu_access(u64 address, bool through_cache) {
  for (CopyResult& result : results_) {
    if (!result.watched || !result.copy.overlaps(address, 1)) continue;
    result.watched = false;
    result.cached |= through_cache;
    result.waits_unread = 0;
    if (!result.awaited) {
      return tell(ProgramHazard::Kind::copy_read_early, result.copy,
                  "the CPU uses what this copy writes, without having waited for the GPU");
    }
    if (result.stale && through_cache) {
      return tell(ProgramHazard::Kind::copy_read_from_cache, result.copy,
                  "the CPU uses what this copy writes, while its cache may still hold what it read "
                  "there before");
    }
  }
}

void SharedMemoryRules::note_cache_dropped(u64 address, u64 size) {
  for (CopyResult& result : results_) {
    if (result.copy.overlaps(address, size)) result.cached = result.stale = false;
  }
}

void SharedMemoryRules::note_signal() {
  for (CopyResult& result : results_) result.signalled = true;
}

void SharedMemoryRules::note_signal_awaited() {
  for (CopyResult& result : results_) {
    if (!result.signalled) continue;
    result.awaited = true;
    result.waits_unread = std::min(result.waits_unread + 1, most_waits_unread);
    if (result.waits_unread == most_waits_unread) result.watched = false;
  }
}

/// A copy straight after the retrace writes each line before the television shows it. One that
/// starts later, or that has to wait for drawing, may not.
void SharedMemoryRules::check_copy_to_displayed_xfb(const BufferAccess& access,
                                                    const BeamState& beam) const {
  if (!beam.has_ever_drawn && beam.earlier_copies < opening_clears) return;
  if (!beam.drew_since_retrace && beam.seconds_since_retrace <= seconds_ahead_of_beam) return;
  tell(ProgramHazard::Kind::copy_to_displayed_xfb, access,
       "a display copy writes the XFB that is being displayed, so the picture may tear");
}

}  // namespace vaquita::hazards
