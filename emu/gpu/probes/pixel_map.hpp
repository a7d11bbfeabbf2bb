#pragma once

#include <vector>

#include "gpu/handoff/screen_tiles.hpp"

namespace vaquita::core {

/// A value for each pixel of the EFB, in the EFB's own order.
template <class T>
struct PixelMap {
  std::vector<T> values;

  void reset() { values.assign(std::size_t{screen_tile_count} * screen_tile_pixels, T{}); }
  T* block(u32 tile, u32 number) {
    return &values[tile * screen_tile_pixels + number * block_pixels];
  }
  static u32 index_of(Point pixel) {
    return screen_tile_at(pixel) * screen_tile_pixels + index_in_tile(pixel);
  }
  T& at(Point pixel) { return values[index_of(pixel)]; }
};

}  // namespace vaquita::core
