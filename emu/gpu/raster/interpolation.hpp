// Evaluating a triangle's depth and attributes at the pixels of a block.
#pragma once

#include "base/simd/ops.hpp"
#include "gpu/handoff/draw_state.hpp"
#include "gpu/handoff/triangle.hpp"
#include "gpu/transform/setup_state.hpp"
#include "gx/depth.hpp"

HWY_BEFORE_NAMESPACE();
namespace vaquita::core::HWY_NAMESPACE {

/// For each column of blocks in the EFB, or each row: where its lanes' attributes are evaluated.
template <int Size, int (*LaneOffset)(u32)>
alignas(64) inline constexpr auto evaluation_lines = [] {
  std::array<PerLane<float>, Size / block_side> lines{};
  for (u32 line = 0; line < lines.size(); ++line) {
    lines[line] = per_lane<float>([line](u32 lane) {
      return static_cast<float>(block_side * line + LaneOffset(lane)) + evaluation_point;
    });
  }
  return lines;
}();

struct Position {
  Floats x;
  Floats y;
};

/// The evaluation points of one tile.
class TilePoints {
 public:
  explicit TilePoints(Rect tile)
      : columns_(&evaluation_lines<efb_width, lane_x>[tile.left / block_side]),
        rows_(&evaluation_lines<efb_height, lane_y>[tile.top / block_side]) {}

  /// The vector of a block's pixels that starts at `lane`, measured from a plane's origin.
  HWY_INLINE Position from(const DepthPlane& plane, u32 block, u32 lane) const {
    return {load(&columns_[block % blocks_across][lane]) - splat(plane.x),
            load(&rows_[block / blocks_across][lane]) - splat(plane.y)};
  }

 private:
  const PerLane<float>* columns_;
  const PerLane<float>* rows_;
};

HWY_INLINE Ints widened(const u8* bytes) {
  return PromoteTo(ints, LoadU(Rebind<u8, ScalableTag<s32>>(), bytes));
}

/// With antialiasing, depth is evaluated at each sample.
HWY_INLINE Position at_sample(const Position& pixel, const SetupState& setup, u32 sample,
                              u32 lane) {
  static constexpr auto centers = SetupState::pixel_centers;
  const auto shift = [lane](const PerLane<u8>& samples, const PerLane<u8>& center) VAQUITA_INLINE {
    return to_float(widened(&samples[lane]) - widened(&center[lane])) * splat(1.0F / subpixels);
  };
  return {pixel.x + shift(setup.sample_x[sample], centers[0]),
          pixel.y + shift(setup.sample_y[sample], centers[1])};
}

HWY_INLINE Floats value_at(const AttributePlanes& planes, u32 which, const Position& at) {
  return splat(planes.value[which]) + splat(planes.per_y[which]) * at.y +
         splat(planes.per_x[which]) * at.x;
}

HWY_INLINE Ints depth_at(const DepthPlane& plane, const Position& at) {
  return truncate(clamp(splat(plane.z) + splat(plane.per_y) * at.y + splat(plane.per_x) * at.x,
                        0.0F, float{max_depth}));
}

/// Under z-freeze, every triangle takes the depth plane of an earlier one.
inline const DepthPlane& depth_plane_of(const Triangle& triangle) {
  const std::optional<DepthPlane>& frozen = triangle.state->setup->frozen_depth;
  return frozen ? *frozen : triangle.depth;
}

}  // namespace vaquita::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
