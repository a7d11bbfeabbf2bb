// Geometry holds vertices on the host. Mesh and DisplayList keep them in the console's memory.
#pragma once

#include <filesystem>
#include <memory>
#include <vaquita/api/color.hpp>
#include <vaquita/registers/enums.hpp>

namespace vaquita {

namespace api {
class Painter;
struct MeshData;
}  // namespace api

/// How many matrices the GPU holds for the joints to choose from. Geometry with more joints is
/// split into several draws, each with its own part of the palette.
inline constexpr u32 max_joints = 10;

/// Each attribute is either empty or as long as `positions`. A triangle's front is the side from
/// which it runs anticlockwise. Drawn as it is, its vertices travel in the command stream.
struct Geometry {
  Primitive primitive = Primitive::triangles;
  std::vector<Vec3> positions{};
  std::vector<Vec3> normals{};
  std::vector<Vec3> tangents{};   ///< Where u grows. They need normals and binormals.
  std::vector<Vec3> binormals{};  ///< Where v grows.
  std::vector<Color> colors{};
  std::vector<Vec2> uvs{};     ///< (0, 0) is the top left of a texture.
  std::vector<Vec2> uvs2{};    ///< A second set: a lightmap's, say.
  std::vector<u8> joints{};    ///< Which matrix of a palette moves each vertex.
  std::vector<u32> indices{};  ///< If empty, the vertices are taken in order.

  /// Throws Error if lengths disagree, an index is out of range or a primitive is incomplete.
  void validate() const;
};

/// Vertex arrays in memory, so that a draw sends only indices. Copies share the arrays.
class Mesh {
 public:
  explicit Mesh(const Geometry& geometry) : Mesh(geometry, false) {}

 protected:
  Mesh(const Geometry& geometry, bool display_list);

 private:
  friend api::Painter;
  std::shared_ptr<const api::MeshData> data_;
};

/// A mesh whose indices are in memory too, so that a draw is one call of nine bytes.
class DisplayList : public Mesh {
 public:
  explicit DisplayList(const Geometry& geometry) : Mesh(geometry, true) {}
};

/// Gives each vertex the mean normal of the triangles that meet at its position.
Geometry with_normals(Geometry geometry);
/// Works out tangents and binormals from the normals and the texture coordinates.
Geometry with_tangents(Geometry geometry);
/// Gives each triangle vertices of its own, with the normal of its plane.
Geometry flat_shaded(const Geometry& geometry);
Geometry transformed(Geometry geometry, const Matrix& matrix);
/// The triangles of several geometries that have the same attributes.
Geometry merged(const std::vector<Geometry>& parts);

/// The faces of a Wavefront OBJ file, with normals worked out if it has none. Its materials are
/// not read. Throws Error.
Geometry load_obj(const std::filesystem::path& path);

}  // namespace vaquita
