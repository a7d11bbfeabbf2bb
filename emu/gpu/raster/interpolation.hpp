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

/// A DepthPlane with each of its terms in every lane.
struct DepthLanes {
  Floats x, y, z, per_x, per_y;

  HWY_INLINE explicit DepthLanes(const DepthPlane& plane)
      : x(splat(plane.x)),
        y(splat(plane.y)),
        z(splat(plane.z)),
        per_x(splat(plane.per_x)),
        per_y(splat(plane.per_y)) {}
};

/// The evaluation points of one tile.
class TilePoints {
 public:
  explicit TilePoints(Rect tile)
      : columns_(&evaluation_lines<efb_width, lane_x>[tile.left / block_side]),
        rows_(&evaluation_lines<efb_height, lane_y>[tile.top / block_side]) {}

  /// The vector of a block's pixels that starts at `lane`, measured from a plane's origin.
  HWY_INLINE Position from(const DepthLanes& plane, u32 block, u32 lane) const {
    // The lower half of a block has the same columns as the upper, so they are worked out once.
    return {load(&columns_[block % blocks_across][lane % (block_pixels / 2)]) - plane.x,
            load(&rows_[block / blocks_across][lane]) - plane.y};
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

/// A bit for each of the four attributes that is the same everywhere.
HWY_INLINE u32 level_attributes(const AttributePlanes& planes) {
  constexpr Full128<float> row;
  const auto slopes = Or(LoadU(row, planes.per_x.data()), LoadU(row, planes.per_y.data()));
  u64 bits = 0;
  StoreMaskBits(row, slopes == Zero(row), reinterpret_cast<u8*>(&bits));
  return static_cast<u32>(bits);
}

HWY_INLINE Floats value_at(const AttributePlanes& planes, u32 which, const Position& at) {
  return splat(planes.value[which]) + splat(planes.per_y[which]) * at.y +
         splat(planes.per_x[which]) * at.x;
}

/// The four attributes of each pixel, saturated to bytes. Every 128 bits take the pixels of their
/// quad in turn, and those share their rows and columns.
HWY_INLINE Words bytes_at(const AttributePlanes& planes, const Position& at) {
  const Floats value = LoadDup128(floats, planes.value.data());
  const Floats per_x = LoadDup128(floats, planes.per_x.data());
  const Floats per_y = LoadDup128(floats, planes.per_y.data());
  const Floats upper = value + per_y * Broadcast<0>(at.y);
  const Floats lower = value + per_y * Broadcast<2>(at.y);
  const Floats left = per_x * Broadcast<0>(at.x);
  const Floats right = per_x * Broadcast<1>(at.x);
  return narrow_rows(truncate(upper + left), truncate(upper + right), truncate(lower + left),
                     truncate(lower + right));
}

HWY_INLINE Ints depth_at(const DepthLanes& plane, const Position& at) {
  return truncate(clamp(plane.z + plane.per_y * at.y + plane.per_x * at.x, 0.0F, float{max_depth}));
}

/// Under z-freeze, every triangle takes the depth plane of an earlier one.
inline const DepthPlane& depth_plane_of(const Triangle& triangle, const SetupState& setup) {
  return setup.frozen_depth ? *setup.frozen_depth : triangle.depth;
}

}  // namespace vaquita::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
