// The spheres that the 3D view frames, and the rays that it picks with.
#pragma once

#include <optional>
#include <span>
#include <vaquita/api/math.hpp>
#include <vector>

namespace vaquita::viewer {

struct Sphere {
  Vec3 centre;
  float radius = 1;
};

/// `outliers` is the share of the points that is ignored at each end of each axis.
Sphere sphere_around(std::vector<Vec3> points, float outliers = 0);
Sphere merged(const Sphere& a, const Sphere& b);

struct Ray {
  Vec3 start;
  Vec3 direction;
};

/// How far along a ray it meets the anticlockwise side of a triangle.
std::optional<float> distance_to(const Ray& ray, std::span<const Vec3> corners);

}  // namespace vaquita::viewer
