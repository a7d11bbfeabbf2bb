#include "gpu/probes/writer_counter.hpp"

namespace vaquita::core {
namespace {

/// Below this many pixels, waking other threads takes longer than it saves.
constexpr int least_shared_pixels = 20'000;

}  // namespace

std::span<const std::vector<WriterCount>> WriterCounter::count(Rect area) {
  workers_.run(screen_tile_count, area.width() * area.height() > least_shared_pixels,
               [&](u32 tile, u32) {
                 counts_[tile].clear();
                 const Rect pixels = screen_tile_area(tile);
                 if (area.intersect(pixels).empty()) return;
                 kernels_.count_writers(last_writers_.block(tile, 0), pixels, area, counts_[tile]);
               });
  return counts_;
}

}  // namespace vaquita::core
