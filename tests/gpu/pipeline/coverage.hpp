// Coverage in whole twelfths of a pixel, to which vertices are rounded down.
#pragma once

#include "support/gpu_test.hpp"

namespace vaquita::test {

struct SnappedTriangle {
  std::array<Point, 3> corners;

  /// Corners on a coarse lattice put many samples exactly on edges.
  SnappedTriangle(Random& random, int pixels) {
    const int step = random.pick({1, 3, 6});
    const int size = random.pick({3, 10, pixels});
    const int origin = 12 * random.between(0, pixels - size);
    const auto coordinate = [&] { return origin + step * random.between(0, 12 * size / step); };
    for (Point& corner : corners) corner = {coordinate(), coordinate()};
  }

  void draw(Script& script) const {
    const auto vertex = [](Point p) {
      return Vertex{(static_cast<float>(p.x) + 0.5F) / 12, (static_cast<float>(p.y) + 0.5F) / 12};
    };
    script.draw(Primitive::triangles, {vertex(corners[0]), vertex(corners[1]), vertex(corners[2])});
  }

  /// A sample on a left or top edge is inside.
  bool covers(Point sample) const {
    const auto side = [](Point a, Point b, Point p) {
      return (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x);
    };
    const int area = side(corners[0], corners[1], corners[2]);
    for (int edge = 0; edge < 3; ++edge) {
      Point a = corners[edge];
      Point b = corners[(edge + 1) % 3];
      if (area < 0) std::swap(a, b);
      const bool left_or_top = b.y < a.y || (b.y == a.y && b.x > a.x);
      if (side(a, b, sample) < (left_or_top ? 0 : 1)) return false;
    }
    return area != 0;
  }
};

}  // namespace vaquita::test
