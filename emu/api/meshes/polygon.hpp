// Cuts a polygon into triangles.
#pragma once

#include <array>
#include <span>
#include <vaquita/api/math.hpp>
#include <vaquita/base/types.hpp>
#include <vector>

namespace vaquita::api {

/// The normal of the plane that the corners lie nearest to. Its length is twice the polygon's area.
Vec3 polygon_normal(std::span<const Vec3> corners);

/// Gives indices into `corners`, wound as the polygon is. It may be concave, and have holes that
/// are joined to its outline by a pair of edges. One that crosses itself gives triangles that
/// overlap.
std::vector<std::array<u32, 3>> triangulate(std::span<const Vec3> corners);

}  // namespace vaquita::api
