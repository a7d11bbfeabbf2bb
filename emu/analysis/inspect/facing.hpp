// Tells whether culling has turned an object inside out.
#pragma once

#include <cmath>
#include <vaquita/gpu/traces.hpp>

namespace vaquita::inspect {

/// A closed object's front and back cover the same part of the screen, and the front is nearer. If
/// it is the nearer side that was culled, the cull mode or the winding is the wrong way round.
class Facing {
 public:
  void add(const TriangleTrace& triangle) {
    if (triangle.fate < TriangleFate::culled) return;
    std::array<Place, 3> corners{};
    for (u32 corner = 0; corner < corners.size(); ++corner) {
      const auto [x, y, z, w] = triangle.clip[corner];
      if (w <= 0) return;
      corners[corner] = {double{x} / w, double{y} / w, double{z} / w};
    }
    const auto [a, b, c] = corners;
    const double area = std::abs((b[0] - a[0]) * (c[1] - a[1]) - (c[0] - a[0]) * (b[1] - a[1])) / 2;
    Side side{area};
    for (u32 axis = 0; axis < 3; ++axis)
      side.moments[axis] = area * (a[axis] + b[axis] + c[axis]) / 3;
    (triangle.fate == TriangleFate::culled ? culled_ : kept_).add(side);
  }

  void add(const Facing& other) {
    culled_.add(other.culled_);
    kept_.add(other.kept_);
  }

  bool is_inside_out() const {
    // The sides need only match roughly, since an object may have holes or be partly out of view.
    constexpr double least_area_ratio = 0.67;
    constexpr double most_offset_per_width = 0.15;
    // Two sides of a flat sheet differ by rounding, which is about 1e-7 of the range of depths.
    constexpr double least_depth = 5e-7;
    const auto [smaller, larger] = std::minmax(culled_.area, kept_.area);
    if (smaller <= least_area_ratio * larger) return false;
    const auto offset = [this](u32 axis) { return kept_.centre(axis) - culled_.centre(axis); };
    const double most_offset = most_offset_per_width * std::sqrt(larger);
    return std::abs(offset(0)) < most_offset && std::abs(offset(1)) < most_offset &&
           offset(2) > least_depth;
  }

 private:
  /// x, y and z, divided by w. z rises with the distance.
  using Place = std::array<double, 3>;

  struct Side {
    double area = 0;
    Place moments{};

    void add(const Side& other) {
      area += other.area;
      for (u32 axis = 0; axis < 3; ++axis) moments[axis] += other.moments[axis];
    }
    double centre(u32 axis) const { return moments[axis] / area; }
  };

  Side culled_;
  Side kept_;
};

}  // namespace vaquita::inspect
