#include "gpu/handoff/bins.hpp"

#include <numeric>

namespace vaquita::core {
namespace {

/// A triangle's three edge functions, a * x + b * y + c, with x and y in whole pixels.
class Edges {
 public:
  explicit Edges(const Triangle& triangle) {
    for (u32 from = 0; from < 3; ++from) {
      const s64 a = triangle.y[from] - triangle.y[(from + 1) % 3];
      const s64 b = triangle.x[(from + 1) % 3] - triangle.x[from];
      edges_[from] = {subpixels * a, subpixels * b, -a * triangle.x[from] - b * triangle.y[from]};
    }
  }

  /// Whether some point of `area` lies inside each of them.
  bool reach(Rect area) const {
    s64 signs = 0;
    for (const auto& [a, b, c] : edges_)
      signs |=
          std::max(a * area.left, a * area.right) + std::max(b * area.top, b * area.bottom) + c;
    return signs >= 0;
  }

 private:
  std::array<std::array<s64, 3>, 3> edges_{};
};

}  // namespace

void Bins::clear() {
  chunks_.clear();
  entries_.clear();
  sorted_.clear();
  starts_.fill(0);
}

void Bins::bin_across_tiles(u32 handle) {
  const Triangle& binned = triangle(handle);
  const Rect box = binned.bounds();
  const auto list_where = [&](const auto& is_reached) {
    for (int y = box.top & -screen_tile_height; y < box.bottom; y += screen_tile_height) {
      for (int x = box.left & -screen_tile_width; x < box.right; x += screen_tile_width) {
        if (is_reached(Rect{x, y, x + screen_tile_width, y + screen_tile_height}))
          list_in(screen_tile_at({x, y}), handle);
      }
    }
  };
  // Testing a small triangle against its tiles would cost more than visiting them in vain.
  if (box.width() + box.height() < screen_tile_height || binned.is_rectangle())
    return list_where([](Rect) { return true; });
  list_where([box, edges = Edges(binned)](Rect tile) { return edges.reach(box.intersect(tile)); });
}

void Bins::sort() {
  // A counting sort. Tile t is counted at t + 2, so the sums leave its start at t + 1. Filling its
  // list moves that entry on to its end, which is the start of tile t + 1.
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  u32* sorted = sorted_.extend(entries_.size());
  for (const Entry& entry : entries_) sorted[starts_[entry.tile + 1]++] = entry.handle;
}

}  // namespace vaquita::core
