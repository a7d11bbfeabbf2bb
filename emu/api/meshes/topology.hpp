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

/// The vertices of one draw command.
struct Run {
  Primitive primitive{};
  std::vector<u32> vertices{};
  /// The joint that each of the GPU's matrices stands for. It is empty if there are no joints.
  std::vector<u8> palette{};
};

// These validate the geometry first.

/// Three indices for each triangle, whatever the primitive. Lines and points are an error.
std::vector<u32> triangle_indices(const Geometry& geometry);
/// Runs that each fit one draw command and the GPU's matrices, and together draw the same
/// primitives in the same order.
std::vector<Run> split_into_draws(const Geometry& geometry);

}  // namespace vaquita::api
