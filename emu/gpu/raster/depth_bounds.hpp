// Saves testing a triangle's depths one by one where all of them are sure to pass, as those of
// particles, overlays and other blended layers mostly are.
#pragma once

#include <optional>

#include "gpu/pixel/depth_test.hpp"
#include "gpu/pixel/efb.hpp"
#include "gpu/raster/interpolation.hpp"

HWY_BEFORE_NAMESPACE();
namespace vaquita::core::HWY_NAMESPACE {

/// The least and the greatest of the depths that one screen tile holds, with one sample a pixel.
class DepthBounds {
 public:
  explicit DepthBounds(const TileSamples& tile) : tile_(tile) {}

  /// Call it for each draw that writes depth.
  void forget() { stored_.reset(); }

  /// Whether a test of 24-bit depths can be left out, since it writes nothing, and the plane
  /// passes it at every pixel of `area`.
  HWY_INLINE bool always_passes(const DepthTest& test, const DepthLanes& plane, Rect area) {
    // "Not equal" is the one function that can reject a depth between two that it accepts.
    if (test.write || test.function == Compare::not_equal) return false;
    // Finding the bounds takes about as long as testing this many pixels.
    constexpr int least_worthwhile_area = 16 * block_pixels;
    if (!stored_) {
      if (area.width() * area.height() < least_worthwhile_area) return false;
      stored_ = find_stored();
    }
    // Rounding keeps the order of values, so the plane's extremes lie at the area's corners.
    const auto line = [](int first, int end, u32 far_lanes) VAQUITA_INLINE {
      return to_float(choose(lanes_of(far_lanes, 0), splat(end - 1), splat(first))) +
             splat(evaluation_point);
    };
    const Ints corners = depth_at(plane, {line(area.left, area.right, odd_columns) - plane.x,
                                          line(area.top, area.bottom, odd_rows) - plane.y});
    return AllFalse(ints, Or(rejects(test.comparison, corners, splat(stored_->least)),
                             rejects(test.comparison, corners, splat(stored_->greatest))));
  }

 private:
  struct Range {
    s32 least;
    s32 greatest;
  };

  HWY_NOINLINE Range find_stored() const {
    Ints least = splat(s32{max_depth});
    Ints greatest = Zero(ints);
    for (u32 index = 0; index < screen_tile_pixels; index += lanes) {
      const Ints depths = BitCast(ints, load(&tile_.depth[index]));
      least = Min(least, depths);
      greatest = Max(greatest, depths);
    }
    return {GetLane(MinOfLanes(ints, least)), GetLane(MaxOfLanes(ints, greatest))};
  }

  const TileSamples& tile_;
  std::optional<Range> stored_;
};

}  // namespace vaquita::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
