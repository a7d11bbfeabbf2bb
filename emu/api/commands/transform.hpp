// What the transform unit needs for a draw: matrices, lights and texture coordinates.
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

/// A matrix as XF memory holds it.
inline std::array<float, 12> words_of(const Matrix& matrix) {
  return std::bit_cast<std::array<float, 12>>(matrix.rows);
}

void set_projection(CommandWriter& out, const Scene& scene);
/// The GPU normalises normals but not tangents, so `normal_scale` is the depth of an emboss.
void set_pose(CommandWriter& out, const DrawCall& call, float normal_scale);
/// Points every coordinate at its own matrix.
void set_matrix_indices(CommandWriter& out);
void set_texgen(CommandWriter& out, const DrawCall& call, u32 coord, const TexGen& texgen);
void set_emboss(CommandWriter& out, const DrawCall& call, u32 coord, u32 source, u32 light);

void check_light(const Light& light);
/// Loads one light, as it falls on the draw's material.
void load_light(CommandWriter& out, const DrawCall& call, u32 number);
/// Whether the draw needs a second channel, for highlights.
bool has_highlights(const DrawCall& call);
void set_channels(CommandWriter& out, const DrawCall& call);

}  // namespace vaquita::api
