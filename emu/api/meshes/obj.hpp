// Makes indexed triangles out of an OBJ file's faces.
#pragma once

#include <optional>
#include <vaquita/api/geometry.hpp>

#include "api/meshes/obj_file.hpp"
#include "api/meshes/vertex_map.hpp"

namespace vaquita::api {

/// The normal at each place in a smoothing group: the mean, by area, of the triangles that meet
/// there.
class SmoothNormals {
 public:
  explicit SmoothNormals(const ObjFile& file);

  Vec3 at(Vec3 place, u32 group) const { return normalize(sums_.at(key_of(place, group))); }

 private:
  static std::array<u32, 4> key_of(Vec3 place, u32 group) {
    const auto [x, y, z] = position_key(place);
    return {x, y, z, group};
  }

  VertexMap<4, Vec3> sums_;
};

class ObjMesher {
 public:
  explicit ObjMesher(const ObjFile& file) : file_(file) {}

  void add(const ObjFile::Face& face);
  /// The faces that have been added since the last call.
  Geometry take();

 private:
  Vec3 normal_at(const ObjFile::Corner& corner, u32 smoothing_group, Vec3 flat_normal);
  void add(const ObjFile::Corner& corner, Vec3 normal);

  const ObjFile& file_;
  std::optional<SmoothNormals> smooth_normals_;
  VertexMap<5, u32> vertices_;
  Geometry geometry_;
};

}  // namespace vaquita::api
