#pragma once

#include "gpu/draw_state.hpp"
#include "simd/ops.hpp"

HWY_BEFORE_NAMESPACE();
namespace vaquita::core::HWY_NAMESPACE {

struct Position {
  Floats x;
  Floats y;
};

/// From a block's corner to the evaluation points of the vector of pixels that starts at `lane`.
HWY_INLINE Position evaluation_points(u32 lane) {
  static constexpr auto x =
      per_lane<float>([](u32 i) { return static_cast<float>(lane_x(i)) + evaluation_point; });
  static constexpr auto y =
      per_lane<float>([](u32 i) { return static_cast<float>(lane_y(i)) + evaluation_point; });
  return {load(&x[lane]), load(&y[lane])};
}

HWY_INLINE Ints widened(const u8* bytes) {
  return PromoteTo(ints, LoadU(Rebind<u8, ScalableTag<s32>>(), bytes));
}

/// The same for depth, which with antialiasing is evaluated for each sample.
HWY_INLINE Position depth_points(const SetupState& setup, u32 samples, u32 sample, u32 lane) {
  if (samples == 1) return evaluation_points(lane);
  const Floats per_subpixel = splat(1.0F / subpixels);
  return {to_float(widened(&setup.sample_x[sample][lane])) * per_subpixel,
          to_float(widened(&setup.sample_y[sample][lane])) * per_subpixel};
}

/// Points of the block at (x, y), measured from a plane's origin.
HWY_INLINE Position relative_to(const DepthPlane& plane, float x, float y, const Position& points) {
  return {splat(x - plane.x) + points.x, splat(y - plane.y) + points.y};
}

HWY_INLINE Floats value_at(const Planes& planes, u32 which, const Position& at) {
  return splat(planes.value[which]) + splat(planes.per_y[which]) * at.y +
         splat(planes.per_x[which]) * at.x;
}

HWY_INLINE Ints depth_at(const DepthPlane& plane, const Position& at) {
  return truncate(clamp(splat(plane.z) + splat(plane.per_y) * at.y + splat(plane.per_x) * at.x,
                        0.0F, float{max_depth}));
}

inline const DepthPlane& depth_plane_of(const Triangle& triangle) {
  const std::optional<DepthPlane>& frozen = triangle.state->setup->frozen_depth;
  return frozen ? *frozen : triangle.depth;
}

}  // namespace vaquita::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
