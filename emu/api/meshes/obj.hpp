// Makes indexed triangles out of an OBJ file's faces.
#pragma once

#include <map>
#include <optional>
#include <tuple>
#include <vaquita/api/geometry.hpp>

#include "api/meshes/obj_file.hpp"

namespace vaquita::api {

/// The normal at each place in a smoothing group: the mean, by area, of the triangles that meet
/// there.
class SmoothNormals {
 public:
  explicit SmoothNormals(const ObjFile& file);

  Vec3 at(Vec3 place, u32 group) const {
    return normalize(sums_.at({place.x, place.y, place.z, group}));
  }

 private:
  std::map<std::tuple<float, float, float, u32>, Vec3> sums_;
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
  std::map<std::tuple<u32, u32, std::array<u32, 3>>, u32> vertices_;
  Geometry geometry_;
};

}  // namespace vaquita::api
