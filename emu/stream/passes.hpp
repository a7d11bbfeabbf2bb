// Putting the passes of a picture together.
#pragma once

#include <vaquita/base/image.hpp>
#include <vaquita/gx/copy.hpp>

namespace vaquita {

/// Something with a value for each pixel of one display copy: its XFB lines, or the EFB rows that
/// it read.
template <class Pixel>
struct PassPixels {
  CopyPlan copy;
  Grid<Pixel> pixels;
};

/// Copies `part` into `whole`, with its corner at `corner`, as far as it fits.
template <class Pixel>
void paste(const Grid<Pixel>& part, Point corner, Grid<Pixel>& whole) {
  const Rect area =
      whole.bounds().intersect({corner.x, corner.y, corner.x + part.width, corner.y + part.height});
  if (area.empty()) return;
  for (int y = area.top; y < area.bottom; ++y) {
    std::copy_n(&part.at(area.left - corner.x, y - corner.y), area.width(),
                &whole.at(area.left, y));
  }
}

/// Whether the rows of a PassPixels are XFB lines, or EFB rows, which the copy may stretch.
enum class Rows : u8 { xfb, efb };

/// Lays the passes out by the XFB lines that they went to. Where they overlap, the later one shows.
template <class Pixel>
Grid<Pixel> join_passes(std::vector<PassPixels<Pixel>> passes, Rows rows) {
  if (passes.size() == 1) return std::move(passes.front().pixels);
  u32 top_address = ~0U;
  for (const auto& [copy, pixels] : passes) top_address = std::min(top_address, copy.address);
  const auto row_of = [&](const CopyPlan& copy) {
    const u64 line = (copy.address - top_address) / std::max(copy.stride, 1U);
    return static_cast<int>(rows == Rows::xfb ? line : line * copy.source.height() / copy.rows);
  };

  Point size;
  for (const auto& [copy, pixels] : passes)
    size = {std::max(size.x, pixels.width), std::max(size.y, row_of(copy) + pixels.height)};
  Grid<Pixel> whole(size.x, size.y);
  for (const auto& [copy, pixels] : passes) paste(pixels, {0, row_of(copy)}, whole);
  return whole;
}

}  // namespace vaquita
