#include "viewer/debugger/space/solids.hpp"

#include <algorithm>

namespace vaquita::viewer {

Sphere sphere_around(std::vector<Vec3> points, float outliers) {
  if (points.empty()) return {};
  const auto skipped = static_cast<std::ptrdiff_t>(outliers * static_cast<float>(points.size()));
  Vec3 low;
  Vec3 high;
  for (float Vec3::*axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
    const auto ranked = [&](std::ptrdiff_t rank) {
      std::ranges::nth_element(points, points.begin() + rank, {}, axis);
      return points[rank].*axis;
    };
    low.*axis = ranked(skipped);
    high.*axis = ranked(std::ssize(points) - 1 - skipped);
  }
  const float radius = length(high - low) / 2;
  return {mix(low, high, 0.5F), std::isnormal(radius) ? radius : 1};
}

Sphere merged(const Sphere& a, const Sphere& b) {
  const float apart = length(b.centre - a.centre);
  if (apart + std::min(a.radius, b.radius) <= std::max(a.radius, b.radius))
    return a.radius > b.radius ? a : b;
  const float radius = (a.radius + apart + b.radius) / 2;
  return {mix(a.centre, b.centre, (radius - a.radius) / apart), radius};
}

std::optional<float> distance_to(const Ray& ray, std::span<const Vec3> corners) {
  const Vec3 normal = cross(corners[1] - corners[0], corners[2] - corners[0]);
  const float approach = dot(normal, ray.direction);
  if (!(approach < 0)) return {};
  const float distance = dot(normal, corners[0] - ray.start) / approach;
  const Vec3 hit = ray.start + ray.direction * distance;
  for (std::size_t i = 0; i < 3; ++i) {
    if (dot(normalize(normal), cross(corners[(i + 1) % 3] - corners[i], hit - corners[i])) < 0)
      return {};
  }
  return distance > 0 ? std::optional(distance) : std::nullopt;
}

}  // namespace vaquita::viewer
