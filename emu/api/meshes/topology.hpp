// Which vertices a Geometry draws, and in what order.
#pragma once

#include <vaquita/api/geometry.hpp>

namespace vaquita::api {

/// Calls `visit` with a pointer to each member of Geometry that has an entry for every vertex.
void for_each_attribute(auto&& visit) {
  visit(&Geometry::positions, "positions");
  visit(&Geometry::normals, "normals");
  visit(&Geometry::tangents, "tangents");
  visit(&Geometry::binormals, "binormals");
  visit(&Geometry::colors, "colors");
  visit(&Geometry::uvs, "uvs");
  visit(&Geometry::uvs2, "uvs2");
  visit(&Geometry::joints, "joints");
}

// These validate the geometry first.

/// Three indices for each triangle, whatever the primitive. Lines and points are an error.
std::vector<u32> triangle_indices(const Geometry& geometry);
/// The indices, cut into runs that each fit one draw command and together draw the same.
std::vector<std::vector<u32>> split_into_draws(const Geometry& geometry);

}  // namespace vaquita::api
