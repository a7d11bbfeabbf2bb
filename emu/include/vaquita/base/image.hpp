#pragma once

#include <vaquita/base/types.hpp>
#include <vector>

namespace vaquita {

/// A rectangle of values, stored row by row from the top.
template <class Pixel>
struct Grid {
  int width = 0;
  int height = 0;
  std::vector<Pixel> pixels;

  Grid() = default;
  Grid(int columns, int rows, Pixel fill = {})
      : width(columns), height(rows), pixels(static_cast<std::size_t>(columns) * rows, fill) {}

  Pixel& at(int x, int y) { return pixels[static_cast<std::size_t>(y) * width + x]; }
  const Pixel& at(int x, int y) const { return pixels[static_cast<std::size_t>(y) * width + x]; }
  Rect bounds() const { return {0, 0, width, height}; }

  friend bool operator==(const Grid&, const Grid&) = default;
};

using Image = Grid<Rgba8>;
/// Depths of 24 bits. A 16-bit buffer gives the depths that its codes stand for.
using DepthImage = Grid<u32>;

/// A digest of the size and the pixels, the same on every machine.
u64 hash(const Image& image);

/// Depth without loss: its high, middle and low bytes as red, green and blue.
Image to_image(const DepthImage& depth);

}  // namespace vaquita
