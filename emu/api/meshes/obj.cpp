#include "api/meshes/obj.hpp"

#include <bit>
#include <utility>
#include <vaquita/base/files.hpp>

#include "api/meshes/polygon.hpp"
#include "base/require.hpp"

namespace vaquita {
namespace api {
namespace {

constexpr u64 max_obj_size = u64{256} << 20;

std::vector<Vec3> outline_of(const ObjFile& file, const ObjFile::Face& face) {
  std::vector<Vec3> outline;
  outline.reserve(face.corner_count);
  for (const ObjFile::Corner& corner : file.corners_of(face))
    outline.push_back(file.positions[corner.position]);
  return outline;
}

}  // namespace

SmoothNormals::SmoothNormals(const ObjFile& file) : sums_(file.positions.size()) {
  for (const ObjFile::Face& face : file.faces) {
    if (face.smoothing_group == ObjFile::Face::flat) continue;
    const std::vector<Vec3> outline = outline_of(file, face);
    for (const auto& [a, b, c] : triangulate(outline)) {
      const std::array places{outline[a], outline[b], outline[c]};
      const Vec3 normal = polygon_normal(places);
      for (const Vec3 place : places) {
        Vec3& sum = sums_[key_of(place, face.smoothing_group)];
        sum = sum + normal;
      }
    }
  }
}

void ObjMesher::add(const ObjFile::Face& face) {
  const std::span corners = file_.corners_of(face);
  const std::vector<Vec3> outline = outline_of(file_, face);
  const Vec3 flat_normal = normalize(polygon_normal(outline));
  for (const std::array<u32, 3>& triangle : triangulate(outline)) {
    for (const u32 index : triangle)
      add(corners[index], normal_at(corners[index], face.smoothing_group, flat_normal));
  }
}

Geometry ObjMesher::take() {
  vertices_ =
      VertexMap<5, u32>();  // Clearing would keep all the buckets, and go over them each time.
  return std::exchange(geometry_, {});
}

Vec3 ObjMesher::normal_at(const ObjFile::Corner& corner, u32 smoothing_group, Vec3 flat_normal) {
  if (corner.normal != ObjFile::Corner::absent && file_.normals[corner.normal] != Vec3{})
    return normalize(file_.normals[corner.normal]);
  if (smoothing_group == ObjFile::Face::flat) return flat_normal;
  if (!smooth_normals_) smooth_normals_.emplace(file_);
  return smooth_normals_->at(file_.positions[corner.position], smoothing_group);
}

/// Corners that are alike in every way share a vertex.
void ObjMesher::add(const ObjFile::Corner& corner, Vec3 normal) {
  const auto [x, y, z] = std::bit_cast<std::array<u32, 3>>(normal);
  const auto [vertex, is_new] = vertices_.try_emplace({corner.position, corner.uv, x, y, z},
                                                      static_cast<u32>(vertices_.size()));
  geometry_.indices.push_back(vertex->second);
  if (!is_new) return;
  geometry_.positions.push_back(file_.positions[corner.position]);
  geometry_.normals.push_back(normal);
  if (!file_.uvs.empty()) {
    const Vec2 from_bottom = corner.uv == ObjFile::Corner::absent ? Vec2{} : file_.uvs[corner.uv];
    geometry_.uvs.push_back({from_bottom.x, 1 - from_bottom.y});
  }
  if (file_.has_colors) {
    const Vec3 color = file_.colors[corner.position];
    geometry_.colors.push_back({color.x, color.y, color.z});
  }
}

}  // namespace api

Geometry load_obj(const std::filesystem::path& path) {
  const SharedBytes bytes = read_file(path, api::max_obj_size);
  const api::ObjFile file = api::parse_obj(as_text(bytes), path.string(), api::ObjContent::faces);
  api::ObjMesher mesher(file);
  for (const api::ObjFile::Face& face : file.faces) mesher.add(face);
  Geometry geometry = mesher.take();
  require(!geometry.indices.empty(), "{}: no faces; is it a Wavefront OBJ file?", path.string());
  return geometry;
}

}  // namespace vaquita
