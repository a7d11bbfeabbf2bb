#include "api/meshes/topology.hpp"

#include <numeric>
#include <vaquita/gx/commands.hpp>

#include "base/names.hpp"
#include "base/require.hpp"
#include "gx/faces.hpp"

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

/// The whole geometry as primitives that share no vertices, so that it can be cut between any two.
Run as_list(const Geometry& geometry) {
  const Primitive primitive = geometry.primitive;
  if (vertex_use_of(primitive).shared == 0) return {primitive, drawing_order(geometry)};
  if (primitive != Primitive::line_strip) return {Primitive::triangles, triangle_indices(geometry)};
  const std::vector<u32> order = drawing_order(geometry);
  Run lines{Primitive::lines};
  for (std::size_t i = 1; i < order.size(); ++i)
    lines.vertices.insert(lines.vertices.end(), {order[i - 1], order[i]});
  return lines;
}

/// Adds a primitive to a run, unless that would make it too long or its palette too large.
bool try_to_add(Run& run, std::span<const u32> corners, std::span<const u8> joints) {
  const std::size_t before = run.palette.size();
  for (const u32 corner : corners) {
    if (std::find(run.palette.begin(), run.palette.end(), joints[corner]) == run.palette.end())
      run.palette.push_back(joints[corner]);
  }
  if (run.palette.size() > max_joints || run.vertices.size() + corners.size() > longest_run) {
    run.palette.resize(before);
    return false;
  }
  run.vertices.insert(run.vertices.end(), corners.begin(), corners.end());
  return true;
}

/// Sorting the primitives by joint would take fewer draws, but would change how they blend.
std::vector<Run> split_by_palette(const Geometry& geometry) {
  const Run all = as_list(geometry);
  const std::size_t step = vertex_use_of(all.primitive).step;
  std::vector<Run> runs;
  for (std::size_t first = 0; first < all.vertices.size(); first += step) {
    const auto corners = std::span(all.vertices).subspan(first, step);
    while (runs.empty() || !try_to_add(runs.back(), corners, geometry.joints))
      runs.push_back({all.primitive});
  }
  return runs;
}

}  // namespace

std::vector<u32> triangle_indices(const Geometry& geometry) {
  const Primitive primitive = geometry.primitive;
  require(primitive < Primitive::lines, "this needs triangles or quads, not {}",
          name_of(primitive));
  const std::vector<u32> order = drawing_order(geometry);
  std::vector<u32> triangles;
  for (u32 face = 0; face < face_count(primitive, static_cast<u32>(order.size())); ++face) {
    for (const u32 corner : face_corners(primitive, face)) triangles.push_back(order[corner]);
  }
  return triangles;
}

std::vector<Run> split_into_draws(const Geometry& geometry) {
  const std::vector<u8>& joints = geometry.joints;
  const u32 matrices = joints.empty() ? 0 : *std::max_element(joints.begin(), joints.end()) + 1U;
  if (matrices > max_joints) return split_by_palette(geometry);
  // With std::iota, GCC 12 for AArch64 warns of an overflow that cannot happen.
  std::vector<u8> palette;
  for (u32 joint = 0; joint < matrices; ++joint) palette.push_back(static_cast<u8>(joint));

  const std::vector<u32> order = drawing_order(geometry);
  const std::size_t shared = vertex_use_of(geometry.primitive).shared;
  std::vector<Run> runs;
  for (std::size_t first = 0; first + shared < order.size(); first += longest_run - shared) {
    const auto run = std::span(order).subspan(first, std::min(longest_run, order.size() - first));
    runs.push_back({geometry.primitive, {run.begin(), run.end()}, palette});
    if (geometry.primitive == Primitive::triangle_fan) runs.back().vertices.front() = order.front();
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
  // Every draw comes here, and a compiler can count 32-bit indices several at a time.
  const auto limit = static_cast<u32>(std::min<std::size_t>(count, UINT32_MAX));
  u32 out_of_range = 0;
  for (const u32 index : indices) out_of_range += index >= limit ? 1 : 0;
  require(out_of_range == 0, "index {} is out of range: there are {} vertices",
          out_of_range == 0 ? 0 : std::ranges::max(indices), count);
  const std::size_t drawn = indices.empty() ? count : indices.size();
  const api::VertexUse use = api::vertex_use_of(primitive);
  require(drawn == 0 || (drawn > use.shared && drawn % use.step == 0),
          "{} vertices leave a primitive of kind {} unfinished", drawn, name_of(primitive));
}

}  // namespace vaquita
