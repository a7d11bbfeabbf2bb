#include "gpu/probes/writer_counter.hpp"

#include <bit>
#include <utility>

namespace vaquita::core {
namespace {

/// Below this many pixels, waking other threads takes longer than it saves.
constexpr int least_shared_pixels = 20'000;

/// `writers` are those of one screen tile, whose pixels are `tile`.
void count_in_tile(const u32* writers, Rect tile, Rect area, std::vector<WriterCount>& counts) {
  // A writer's pixels gather here until another writer needs its place.
  std::array<WriterCount, 32> open{};
  const auto close = [&](WriterCount count) {
    if (count.writer != 0) counts.push_back(count);
  };
  const auto add = [&](u32 writer, u32 pixels) {
    WriterCount& count = open[writer % open.size()];
    if (count.writer != writer) close(std::exchange(count, {writer, 0}));
    count.pixels += pixels;
  };

  const bool whole = area.intersect(tile) == tile;
  for (u32 block = 0; block < screen_tile_blocks; ++block, writers += block_pixels) {
    const Point corner = block_corner(tile, block);
    u32 pixels =
        whole ? all_lanes : lanes_in_columns(area, corner.x) & lanes_in_rows(area, corner.y);
    u32 differences = 0;
    // Unrolled, this would be 16 scalar steps and not 4 of vectors.
#pragma GCC unroll 1
    for (u32 lane = 0; lane < block_pixels; ++lane) differences |= writers[lane] ^ writers[0];
    if (pixels == all_lanes && differences == 0) {
      add(writers[0], block_pixels);
      continue;
    }
    for (; pixels != 0; pixels &= pixels - 1) add(writers[std::countr_zero(pixels)], 1);
  }
  for (const WriterCount count : open) close(count);
}

}  // namespace

std::span<const std::vector<WriterCount>> WriterCounter::count(Rect area) {
  workers_.run(screen_tile_count, area.width() * area.height() > least_shared_pixels,
               [&](u32 tile, u32) {
                 counts_[tile].clear();
                 const Rect pixels = screen_tile_area(tile);
                 if (area.intersect(pixels).empty()) return;
                 count_in_tile(last_writers_.block(tile, 0), pixels, area, counts_[tile]);
               });
  return counts_;
}

}  // namespace vaquita::core
