#include "api/meshes/topology.hpp"
#include "api/meshes/vertex_map.hpp"
#include "base/require.hpp"

namespace vaquita {
namespace api {
namespace {

void for_each_triangle(const Geometry& geometry, auto&& visit) {
  const std::vector<u32> indices = triangle_indices(geometry);
  for (std::size_t i = 0; i < indices.size(); i += 3)
    visit(std::array{indices[i], indices[i + 1], indices[i + 2]});
}

/// The normal's length is twice the triangle's area, so larger triangles weigh more in a sum.
Vec3 face_normal(const Geometry& geometry, const std::array<u32, 3>& corners) {
  const std::vector<Vec3>& p = geometry.positions;
  return cross(p[corners[1]] - p[corners[0]], p[corners[2]] - p[corners[0]]);
}

}  // namespace
}  // namespace api

Geometry with_normals(Geometry geometry) {
  api::VertexMap<3, Vec3> sums(geometry.positions.size());
  api::for_each_triangle(geometry, [&](const std::array<u32, 3>& corners) {
    for (const u32 corner : corners) {
      Vec3& sum = sums[api::position_key(geometry.positions[corner])];
      sum = sum + api::face_normal(geometry, corners);
    }
  });
  geometry.normals.clear();
  for (const Vec3 position : geometry.positions)
    geometry.normals.push_back(normalize(sums[api::position_key(position)]));
  return geometry;
}

Geometry with_tangents(Geometry geometry) {
  require(!geometry.normals.empty() && !geometry.uvs.empty(),
          "tangents are worked out from normals and texture coordinates");
  std::vector<Vec3>& tangents = geometry.tangents;
  std::vector<Vec3>& binormals = geometry.binormals;
  tangents.assign(geometry.positions.size(), {});
  binormals = tangents;
  api::for_each_triangle(geometry, [&](const std::array<u32, 3>& corners) {
    const Vec3 edge1 = geometry.positions[corners[1]] - geometry.positions[corners[0]];
    const Vec3 edge2 = geometry.positions[corners[2]] - geometry.positions[corners[0]];
    const Vec2 step1 = geometry.uvs[corners[1]] - geometry.uvs[corners[0]];
    const Vec2 step2 = geometry.uvs[corners[2]] - geometry.uvs[corners[0]];
    const float handedness = step1.x * step2.y < step2.x * step1.y ? -1 : 1;
    for (const u32 corner : corners) {
      tangents[corner] = tangents[corner] + (edge1 * step2.y - edge2 * step1.y) * handedness;
      binormals[corner] = binormals[corner] + (edge2 * step1.x - edge1 * step2.x) * handedness;
    }
  });
  for (std::size_t i = 0; i < tangents.size(); ++i) {
    const Vec3 normal = normalize(geometry.normals[i]);
    tangents[i] = normalize(tangents[i] - normal * dot(normal, tangents[i]));
    const Vec3 across = cross(normal, tangents[i]);
    binormals[i] = dot(across, binormals[i]) < 0 ? -across : across;
  }
  return geometry;
}

Geometry flat_shaded(const Geometry& geometry) {
  Geometry flat;
  std::vector<Vec3> normals;
  api::for_each_triangle(geometry, [&](const std::array<u32, 3>& corners) {
    const Vec3 normal = normalize(api::face_normal(geometry, corners));
    if (normal == Vec3{}) return;
    normals.insert(normals.end(), 3, normal);
    api::for_each_attribute([&](auto attribute, std::string_view) {
      if ((geometry.*attribute).empty()) return;
      for (const u32 corner : corners) (flat.*attribute).push_back((geometry.*attribute)[corner]);
    });
  });
  flat.normals = std::move(normals);
  return flat;
}

Geometry transformed(Geometry geometry, const Matrix& matrix) {
  if (matrix.determinant() < 0 && geometry.primitive < Primitive::lines) {
    // A mirror would turn each triangle's back to the front.
    geometry.indices = api::triangle_indices(geometry);
    geometry.primitive = Primitive::triangles;
    std::reverse(geometry.indices.begin(), geometry.indices.end());
  }
  const Matrix for_normals = matrix.for_normals();
  for (Vec3& position : geometry.positions) position = matrix.point(position);
  for (Vec3& normal : geometry.normals) normal = normalize(for_normals.direction(normal));
  for (Vec3& tangent : geometry.tangents) tangent = normalize(matrix.direction(tangent));
  for (Vec3& binormal : geometry.binormals) binormal = normalize(matrix.direction(binormal));
  return geometry;
}

Geometry merged(const std::vector<Geometry>& parts) {
  Geometry whole;
  for (const Geometry& part : parts) {
    const auto first = static_cast<u32>(whole.positions.size());
    for (const u32 index : api::triangle_indices(part)) whole.indices.push_back(first + index);
    api::for_each_attribute([&](auto attribute, std::string_view) {
      auto& values = whole.*attribute;
      values.insert(values.end(), (part.*attribute).begin(), (part.*attribute).end());
    });
  }
  whole.validate();
  return whole;
}

}  // namespace vaquita
