// What the parts of the API that write registers need to know about a draw.
#pragma once

#include <vaquita/api/lights.hpp>
#include <vaquita/api/material.hpp>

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
};

struct DrawCall {
  const Scene& scene;
  const VertexFormat& format;
  const Material& material;
  std::span<const Matrix> pose;

  bool lit() const {
    return material.lit && format.normals && (scene.ambient || !scene.lights.empty());
  }
};

}  // namespace vaquita::api
