// Ear clipping. An ear is a convex corner whose triangle holds no other corner, and cutting it off
// leaves a smaller polygon. Only its two neighbours can become ears by that, and a k-d tree finds
// the corners in a triangle, so that a polygon of many corners does not take quadratic time.
#include "api/meshes/polygon.hpp"

#include <algorithm>
#include <compare>
#include <deque>
#include <optional>

namespace vaquita::api {
namespace {

struct PlanePoint {
  double x = 0;
  double y = 0;

  // NOLINTNEXTLINE(modernize-use-nullptr): it takes the comparison with 0 for one of pointers.
  auto operator<=>(const PlanePoint&) const = default;
};
using PlaneTriangle = std::array<PlanePoint, 3>;

/// Positive if `point` lies to the left of the line from `from` to `to`.
double side_of(PlanePoint from, PlanePoint to, PlanePoint point) {
  return (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x);
}

/// Drops the axis that the polygon faces most, and leaves it wound anticlockwise.
std::vector<PlanePoint> flattened(std::span<const Vec3> corners) {
  const Vec3 normal = polygon_normal(corners);
  const std::array facing{normal.x, normal.y, normal.z};
  const auto axis = static_cast<std::size_t>(
      std::ranges::max_element(facing, {}, [](float part) { return std::abs(part); }) -
      facing.begin());
  std::vector<PlanePoint> points;
  for (const Vec3 corner : corners) {
    const std::array parts{corner.x, corner.y, corner.z};
    points.push_back({parts[(axis + 1) % 3], parts[(axis + 2) % 3] * (facing[axis] < 0 ? -1 : 1)});
  }
  return points;
}

struct PlaneBox {
  PlanePoint low;
  PlanePoint high;

  static PlaneBox around(std::span<const PlanePoint> points) {
    const auto [left, right] = std::ranges::minmax(points, {}, &PlanePoint::x);
    const auto [bottom, top] = std::ranges::minmax(points, {}, &PlanePoint::y);
    return {{left.x, bottom.y}, {right.x, top.y}};
  }

  /// The triangle is wound anticlockwise.
  bool touches(const PlaneTriangle& triangle) const {
    const PlaneBox other = around(triangle);
    if (other.low.x > high.x || other.high.x < low.x || other.low.y > high.y ||
        other.high.y < low.y)
      return false;
    for (std::size_t edge = 0; edge < 3; ++edge) {
      const PlanePoint from = triangle[edge];
      const PlanePoint to = triangle[(edge + 1) % 3];
      const PlanePoint leftmost{to.y > from.y ? low.x : high.x, to.x > from.x ? high.y : low.y};
      if (side_of(from, to, leftmost) < 0) return false;
    }
    return true;
  }
};

/// A k-d tree in an array. Each range has its root in the middle, and a subtree on either side.
class PointTree {
 public:
  explicit PointTree(std::vector<PlanePoint> points) : points_(std::move(points)) {
    std::ranges::sort(points_);
    points_.erase(std::unique(points_.begin(), points_.end()), points_.end());
    boxes_.resize(points_.size());
    build(0, points_.size());
  }

  /// Whether a point other than the triangle's own corners lies in it or on its edges.
  bool intrudes_on(const PlaneTriangle& triangle) const {
    return search(triangle, 0, points_.size());
  }

 private:
  void build(std::size_t first, std::size_t end) {
    if (first == end) return;
    const std::span range = std::span(points_).subspan(first, end - first);
    const std::size_t root = (first + end) / 2;
    const PlaneBox box = boxes_[root] = PlaneBox::around(range);
    const bool is_wide = box.high.x - box.low.x > box.high.y - box.low.y;
    std::ranges::nth_element(range, range.begin() + std::ssize(range) / 2, {},
                             is_wide ? &PlanePoint::x : &PlanePoint::y);
    build(first, root);
    build(root + 1, end);
  }

  bool search(const PlaneTriangle& triangle, std::size_t first, std::size_t end) const {
    const std::size_t root = (first + end) / 2;
    if (first == end || !boxes_[root].touches(triangle)) return false;
    const PlanePoint point = points_[root];
    if (PlaneBox{point, point}.touches(triangle) && std::ranges::count(triangle, point) == 0)
      return true;
    return search(triangle, first, root) || search(triangle, root + 1, end);
  }

  std::vector<PlanePoint> points_;
  std::vector<PlaneBox> boxes_;  ///< Around the subtree of each point.
};

class EarClipper {
 public:
  explicit EarClipper(std::vector<PlanePoint> points) : points_(std::move(points)), tree_(points_) {
    const auto count = static_cast<u32>(points_.size());
    for (u32 corner = 0; corner < count; ++corner) {
      ring_.push_back({.previous = (corner + count - 1) % count, .next = (corner + 1) % count});
      to_try_.push_back(corner);
    }
  }

  std::vector<std::array<u32, 3>> clip_all() {
    std::vector<std::array<u32, 3>> triangles;
    for (u32 corner = 0; triangles.size() + 2 < points_.size(); corner = ring_[corner].next) {
      // A polygon that crosses itself can run out of ears, and then any corner will do.
      corner = next_ear().value_or(corner);
      const u32 previous = ring_[corner].previous;
      const u32 next = ring_[corner].next;
      triangles.push_back({previous, corner, next});
      ring_[corner].is_clipped = true;
      ring_[previous].next = next;
      ring_[next].previous = previous;
      for (const u32 neighbour : {previous, next}) {
        ++ring_[neighbour].times_queued;
        to_try_.push_back(neighbour);
      }
    }
    return triangles;
  }

 private:
  struct Link {
    u32 previous = 0;
    u32 next = 0;
    u32 times_queued = 1;
    bool is_clipped = false;
  };

  std::optional<u32> next_ear() {
    while (!to_try_.empty()) {
      const u32 corner = to_try_.front();
      to_try_.pop_front();
      // Waiting for a corner's last turn spreads the cuts round the outline, where taking its
      // first would make a fan of long slivers.
      Link& link = ring_[corner];
      if (--link.times_queued == 0 && !link.is_clipped && is_ear(corner)) return corner;
    }
    return std::nullopt;
  }

  bool is_ear(u32 corner) const {
    const PlaneTriangle triangle{points_[ring_[corner].previous], points_[corner],
                                 points_[ring_[corner].next]};
    const auto& [a, b, c] = triangle;
    const bool is_empty = a == b || b == c || a == c;
    return is_empty || (side_of(a, b, c) > 0 && !tree_.intrudes_on(triangle));
  }

  std::vector<PlanePoint> points_;
  PointTree tree_;
  std::vector<Link> ring_;
  std::deque<u32> to_try_;
};

/// Cuts along the shorter diagonal, unless that lies outside.
std::vector<std::array<u32, 3>> split_quad(std::span<const Vec3> corners) {
  const Vec3 normal = polygon_normal(corners);
  const auto is_reflex = [&](std::size_t corner) {
    const Vec3 here = corners[corner];
    return dot(cross(here - corners[(corner + 3) % 4], corners[(corner + 1) % 4] - here), normal) <
           0;
  };
  const Vec3 even = corners[2] - corners[0];
  const Vec3 odd = corners[3] - corners[1];
  const bool along_even = is_reflex(0) || is_reflex(2) ||
                          (!is_reflex(1) && !is_reflex(3) && dot(even, even) < dot(odd, odd));
  if (along_even) return {{0, 1, 2}, {0, 2, 3}};
  return {{0, 1, 3}, {1, 2, 3}};
}

}  // namespace

Vec3 polygon_normal(std::span<const Vec3> corners) {
  Vec3 sum;
  for (std::size_t i = 2; i < corners.size(); ++i)
    sum = sum + cross(corners[i - 1] - corners[0], corners[i] - corners[0]);
  return sum;
}

std::vector<std::array<u32, 3>> triangulate(std::span<const Vec3> corners) {
  if (corners.size() < 3) return {};
  if (corners.size() == 3) return {{0, 1, 2}};
  if (corners.size() == 4) return split_quad(corners);
  return EarClipper(flattened(corners)).clip_all();
}

}  // namespace vaquita::api
