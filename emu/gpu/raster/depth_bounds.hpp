// Saves comparing a triangle's depths one by one where all of them are sure to pass, as those of
// backgrounds, particles and the layers of a flat picture mostly are.
#pragma once

#include "gpu/pixel/depth_test.hpp"
#include "gpu/pixel/efb.hpp"
#include "gpu/raster/interpolation.hpp"

HWY_BEFORE_NAMESPACE();
namespace vaquita::core::HWY_NAMESPACE {

/// Keeps the DepthRange of one screen tile while it is drawn.
class DepthBounds {
 public:
  explicit DepthBounds(TileSamples& tile) : tile_(tile), range_(tile.depth_range) {}

  /// Call it for whatever writes depth without asking always_passes().
  void forget() { range_.reset(); }

  /// Whether the plane passes a test of 24-bit depths at every pixel of `area`. If the test writes,
  /// the range grows to hold the plane.
  HWY_INLINE bool always_passes(const DepthTest& test, const DepthLanes& plane, Rect area) {
    // Looking takes about as long as testing this many pixels. Writes soon spoil what it finds, so
    // it is done for them only once.
    constexpr int least_worthwhile_area = 16 * block_pixels;
    const bool worth_looking = (!range_ || !range_->exact) && !(test.write && has_looked_);
    if (worth_looking && area.width() * area.height() >= least_worthwhile_area) look();
    if (!range_) return false;

    // Rounding keeps the order of values, so the plane's extremes lie at the area's corners.
    const auto line = [](int first, int end, u32 far_lanes) VAQUITA_INLINE {
      return to_float(choose(lanes_of(far_lanes, 0), splat(end - 1), splat(first))) +
             splat(evaluation_point);
    };
    const Ints corners = depth_at(plane, {line(area.left, area.right, odd_columns) - plane.x,
                                          line(area.top, area.bottom, odd_rows) - plane.y});
    const Ints least = splat(range_->least);
    const Ints greatest = splat(range_->greatest);
    const bool all_pass = AllFalse(ints, Or(rejects(test.comparison, corners, least),
                                            rejects(test.comparison, corners, greatest)));
    if (test.write) hold(Min(corners, least), Max(corners, greatest), false);
    has_looked_ |= test.write;
    // "Not equal" is the one function that can reject a depth between two that it accepts.
    return all_pass && test.function != Compare::not_equal;
  }

 private:
  HWY_INLINE void hold(Ints least, Ints greatest, bool exact) {
    range_ = {GetLane(MinOfLanes(ints, least)), GetLane(MaxOfLanes(ints, greatest)), exact};
  }

  HWY_NOINLINE void look() {
    Ints least = splat(s32{max_depth});
    Ints greatest = Zero(ints);
    for (u32 index = 0; index < screen_tile_pixels; index += lanes) {
      const Ints depths = BitCast(ints, load(&tile_.depth[index]));
      least = Min(least, depths);
      greatest = Max(greatest, depths);
    }
    hold(least, greatest, true);
    has_looked_ = true;
  }

  const TileSamples& tile_;
  std::optional<DepthRange>& range_;
  bool has_looked_ = false;
};

}  // namespace vaquita::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
