// The statements of a Wavefront OBJ file that give its shape. Libraries read a damaged number as
// something else and lose the line of a bad index, so this reads them itself.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vaquita/api/math.hpp>
#include <vaquita/base/types.hpp>
#include <vector>

namespace vaquita::api {

struct ObjFile {
  /// Indices from 0, each known to be in range.
  struct Corner {
    static constexpr u32 absent = UINT32_MAX;

    u32 position = absent;
    u32 uv = absent;
    u32 normal = absent;
  };

  struct Face {
    static constexpr u32 flat = 0;

    std::size_t first_corner = 0;
    std::size_t corner_count = 0;
    u32 smoothing_group = flat;
    int line = 0;
    u32 material = 0;  ///< An index into `materials`.
  };

  std::vector<Vec3> positions;
  std::vector<Vec3> colors;  ///< One for each position; white unless the file says otherwise.
  std::vector<Vec2> uvs;     ///< From the bottom of the picture.
  std::vector<Vec3> normals;
  std::vector<Corner> corners;
  std::vector<Face> faces;
  bool has_colors = false;  ///< Whether any is not white.

  // These are read only for ObjContent::everything.
  std::vector<Face> lines;  ///< Each runs through its corners in turn.
  std::vector<Face> points;
  std::vector<std::string> materials{""};  ///< The name in each `usemtl`, after one for none.
  std::vector<std::string> libraries;      ///< What follows each `mtllib`.
  bool has_curves = false;

  std::span<const Corner> corners_of(const Face& face) const {
    return std::span(corners).subspan(face.first_corner, face.corner_count);
  }
};

enum class ObjContent : u8 { faces, everything };

/// Throws Error, which opens with `name` and the line.
ObjFile parse_obj(std::string_view text, std::string_view name, ObjContent content);

}  // namespace vaquita::api
