// DOT3 bump mapping on a GPU with no cube map, no 3D texture and no dot product.
#pragma once

#include "common.hpp"

namespace vaquita::roms {

/// A unit vector as a colour: -1 is 0, and +1 is 1.
inline Color pack_vector(Vec3 v) { return {0.5F + v.x / 2, 0.5F + v.y / 2, 0.5F + v.z / 2}; }

/// Makes the TEV stages that light a flat surface. `lamp` takes a world position to the vector from
/// it to the light, along the surface's tangent, binormal and normal, in units of the light's
/// reach.
class Dot3 {
 public:
  Dot3();

  /// Leaves N.L in `prev`, with L normalised at each pixel.
  std::vector<Stage> per_pixel(const Matrix& lamp, const Texture& normals,
                               const TexGen& coords) const;
  /// The same, with L packed in the vertex colours.
  static std::vector<Stage> per_vertex(const Texture& normals, const TexGen& coords);
  /// Multiplies `prev` by (1 - x * x - y * y) * (1 - z * z): a 2D map times a 1D one.
  void attenuate(std::vector<Stage>& stages, const Matrix& lamp) const;

 private:
  Texture normalizer_;
  Texture disc_;
  Texture line_;
};

}  // namespace vaquita::roms
