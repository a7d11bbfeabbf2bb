// Saves comparing a triangle's depths one by one where the outcome is sure. Backgrounds, particles
// and the layers of a flat picture mostly pass everywhere, and what is behind a wall fails.
#pragma once

#include "gpu/pixel/depth_test.hpp"
#include "gpu/pixel/efb.hpp"
#include "gpu/raster/interpolation.hpp"

HWY_BEFORE_NAMESPACE();
namespace vaquita::core::HWY_NAMESPACE {

enum class DepthVerdict : u8 { all_pass, all_fail, unknown };

/// Keeps the DepthRange of one screen tile while it is drawn.
class DepthBounds {
 public:
  explicit DepthBounds(TileSamples& tile) : tile_(tile), range_(tile.depth_range) {}

  /// Call it for whatever writes depth without asking judge().
  void forget() { range_.reset(); }

  /// How the plane fares in a test of 24-bit depths over `area`. If some of it may be written, the
  /// range grows to hold the plane.
  HWY_INLINE DepthVerdict judge(const DepthTest& test, const DepthLanes& plane, Rect area) {
    // Looking takes about as long as testing this many pixels. Writes soon spoil what it finds, so
    // for them it is done ever more rarely.
    constexpr int least_worthwhile_area = 16 * block_pixels;
    const int pixels = area.width() * area.height();
    const bool worth_looking =
        (!range_ || !range_->exact) && (!test.write || pixels_compared_ >= next_look_);
    if (worth_looking && pixels >= least_worthwhile_area) look();
    const DepthVerdict verdict = range_ ? judge_by_range(test, plane, area) : DepthVerdict::unknown;
    if (verdict == DepthVerdict::unknown) pixels_compared_ += pixels;
    return verdict;
  }

 private:
  HWY_INLINE DepthVerdict judge_by_range(const DepthTest& test, const DepthLanes& plane,
                                         Rect area) {
    // Rounding keeps the order of values, so the plane's extremes lie at the area's corners.
    const auto line = [](int first, int end, u32 far_lanes) VAQUITA_INLINE {
      return to_float(choose(lanes_of(far_lanes, 0), splat(end - 1), splat(first))) +
             splat(evaluation_point);
    };
    const Ints corners = depth_at(plane, {line(area.left, area.right, odd_columns) - plane.x,
                                          line(area.top, area.bottom, odd_rows) - plane.y});
    const Ints least = splat(range_->least);
    const Ints greatest = splat(range_->greatest);
    const Choice fails_least = rejects(test.comparison, corners, least);
    const Choice fails_greatest = rejects(test.comparison, corners, greatest);
    // Only "equal" can accept a depth between two that it rejects, and only "not equal" the
    // reverse.
    if (AllTrue(ints, And(fails_least, fails_greatest)) && test.function != Compare::equal)
      return DepthVerdict::all_fail;
    if (test.write) hold(Min(corners, least), Max(corners, greatest), false);
    return AllFalse(ints, Or(fails_least, fails_greatest)) && test.function != Compare::not_equal
               ? DepthVerdict::all_pass
               : DepthVerdict::unknown;
  }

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
    // The wait grows, so that a tile full of slivers spends little of its time on looking.
    constexpr u64 growth_of_wait = 4;
    next_look_ = growth_of_wait * pixels_compared_ + screen_tile_pixels;
  }

  const TileSamples& tile_;
  std::optional<DepthRange>& range_;
  u64 pixels_compared_ = 0;  ///< The sum of the areas that had no verdict.
  u64 next_look_ = 0;        ///< Tests that write wait for `pixels_compared_` to reach this.
};

}  // namespace vaquita::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
