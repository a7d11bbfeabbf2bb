#pragma once

#include <vaquita/gpu/efb_access.hpp>

#include "base/simd/ops.hpp"
#include "gpu/handoff/screen_tiles.hpp"

HWY_BEFORE_NAMESPACE();
namespace vaquita::core::HWY_NAMESPACE {

inline bool holds(const BoundingBox& box, Rect tile) {
  return box.left <= tile.left && box.top <= tile.top && box.right + 1 >= tile.right &&
         box.bottom + 1 >= tile.bottom;
}

/// Grows the box round what has been written in each block of a screen tile.
///
/// The console's box grows by whole quads.
/// Evidence: console reports.
/// Test: "The bounding box grows in whole quads".
inline void extend_bounding_box(BoundingBox& box, Rect tile,
                                const std::array<Coverage, screen_tile_blocks>& written) {
  for (u32 block = 0; block < screen_tile_blocks; ++block) {
    const u32 pixels = pixel_bits(written[block]);
    if (pixels == 0) continue;
    const Point corner = block_corner(tile, block);
    const auto any_in = [pixels](u32 quads) { return (pixels & quads) != 0; };
    box.left = std::min(box.left, static_cast<u16>(corner.x + (any_in(left_quads) ? 0 : 2)));
    box.right = std::max(box.right, static_cast<u16>(corner.x + (any_in(right_quads) ? 3 : 1)));
    box.top = std::min(box.top, static_cast<u16>(corner.y + (any_in(top_quads) ? 0 : 2)));
    box.bottom = std::max(box.bottom, static_cast<u16>(corner.y + (any_in(bottom_quads) ? 3 : 1)));
  }
}

}  // namespace vaquita::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
