#include "gpu/probes/writer_kernel.hpp"

#include <bit>
#include <utility>

HWY_BEFORE_NAMESPACE();
namespace vaquita::core::HWY_NAMESPACE {

void count_writers(const u32* writers, Rect tile, Rect area, std::vector<WriterCount>& counts) {
  // A writer's pixels gather here until another writer needs its place.
  std::array<WriterCount, 64> open{};
  const auto close = [&](WriterCount count) {
    if (count.writer != 0) counts.push_back(count);
  };
  const bool whole = area.intersect(tile) == tile;
  for (u32 block = 0; block < screen_tile_blocks; ++block, writers += block_pixels) {
    const Point corner = block_corner(tile, block);
    u32 pixels =
        whole ? all_lanes : lanes_in_columns(area, corner.x) & lanes_in_rows(area, corner.y);
    while (pixels != 0) {
      const u32 writer = writers[std::countr_zero(pixels)];
      const u32 its_own = pixels & bits_of(per_part([&](u32 lane) VAQUITA_INLINE {
                            return RebindMask(ints, load(writers + lane) == splat(writer));
                          }));
      pixels ^= its_own;
      WriterCount& count = open[writer % open.size()];
      if (count.writer != writer) close(std::exchange(count, {writer, 0}));
      count.pixels += std::popcount(its_own);
    }
  }
  for (const WriterCount count : open) close(count);
}

}  // namespace vaquita::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
