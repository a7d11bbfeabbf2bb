#include "api/meshes/topology.hpp"

#include <numeric>
#include <vaquita/gx/commands.hpp>

#include "base/names.hpp"
#include "base/require.hpp"

namespace vaquita {
namespace api {
namespace {

constexpr std::size_t longest_run = command::Draw::split_count;

/// Each primitive takes `step` new vertices, and reuses `shared` vertices of the one before it.
struct VertexUse {
  std::size_t step = 1;
  std::size_t shared = 0;
};

VertexUse vertex_use_of(Primitive primitive) {
  switch (primitive) {
    case Primitive::quads:
    case Primitive::quads2:
      return {4, 0};
    case Primitive::triangles:
      return {3, 0};
    case Primitive::triangle_strip:
    case Primitive::triangle_fan:
      return {1, 2};
    case Primitive::lines:
      return {2, 0};
    case Primitive::line_strip:
      return {1, 1};
    default:
      return {1, 0};
  }
}

std::vector<u32> drawing_order(const Geometry& geometry) {
  geometry.validate();
  if (!geometry.indices.empty()) return geometry.indices;
  std::vector<u32> order(geometry.positions.size());
  std::iota(order.begin(), order.end(), 0);
  return order;
}

}  // namespace

std::vector<u32> triangle_indices(const Geometry& geometry) {
  const Primitive primitive = geometry.primitive;
  require(primitive < Primitive::lines, "this needs triangles or quads, not {}",
          name_of(primitive));
  const std::vector<u32> order = drawing_order(geometry);
  std::vector<u32> triangles;
  const auto add = [&](std::size_t a, std::size_t b, std::size_t c) {
    triangles.insert(triangles.end(), {order[a], order[b], order[c]});
  };
  for (std::size_t i = 0; i + 2 < order.size(); i += vertex_use_of(primitive).step) {
    if (primitive == Primitive::triangle_strip && i % 2 == 1) {
      add(i, i + 2, i + 1);
    } else {
      add(primitive == Primitive::triangle_fan ? 0 : i, i + 1, i + 2);
    }
    if (primitive <= Primitive::quads2) add(i, i + 2, i + 3);
  }
  return triangles;
}

std::vector<std::vector<u32>> split_into_draws(const Geometry& geometry) {
  const std::vector<u32> order = drawing_order(geometry);
  const std::size_t shared = vertex_use_of(geometry.primitive).shared;
  std::vector<std::vector<u32>> runs;
  for (std::size_t first = 0; first + shared < order.size(); first += longest_run - shared) {
    const auto run = std::span(order).subspan(first, std::min(longest_run, order.size() - first));
    runs.emplace_back(run.begin(), run.end());
    if (geometry.primitive == Primitive::triangle_fan) runs.back().front() = order.front();
  }
  return runs;
}

}  // namespace api

void Geometry::validate() const {
  const std::size_t count = positions.size();
  api::for_each_attribute([&](auto attribute, std::string_view name) {
    const std::size_t size = (this->*attribute).size();
    require(size == 0 || size == count, "geometry has {} positions but {} {}", count, size, name);
  });
  require(tangents.size() == binormals.size() && tangents.size() <= normals.size(),
          "tangents and binormals go together, and need normals");
  for (const u32 index : indices)
    require(index < count, "index {} is out of range: there are {} vertices", index, count);
  for (const u32 joint : joints) {
    require(joint < max_joints, "joint {} is out of range: a palette has at most {} matrices",
            joint, max_joints);
  }
  const std::size_t drawn = indices.empty() ? count : indices.size();
  const api::VertexUse use = api::vertex_use_of(primitive);
  require(drawn == 0 || (drawn > use.shared && drawn % use.step == 0),
          "{} vertices leave a primitive of kind {} unfinished", drawn, name_of(primitive));
}

}  // namespace vaquita
