// What the parts of the API that write registers need to know about a draw.
#pragma once

#include <vaquita/api/canvas.hpp>

#include "api/commands/vertices.hpp"

namespace vaquita::api {

/// All that a canvas remembers from one draw to the next.
struct Scene {
  Rect viewport{};
  Rect scissor{};
  Camera camera{};
  Matrix view = camera.view();
  std::array<float, 6> projection{};
  std::vector<Light> lights{};
  std::optional<Color> ambient{};
  std::optional<Fog> fog{};
  std::optional<Shadow> shadow{};
};

/// Which of a surface's pixels a draw keeps.
enum class ShadowSide : u8 { both, shaded, lit };

struct DrawCall {
  const Scene& scene;
  const VertexFormat& format;
  const Material& material;
  std::span<const Matrix> pose{};  ///< The matrices that the GPU holds for it.
  Faces faces = material.faces;
  bool reversed_normals = false;
  ShadowSide shadow_side = ShadowSide::both;

  bool lit() const {
    return material.lit && format.normals && (scene.ambient || !scene.lights.empty());
  }
};

}  // namespace vaquita::api
