#include "api/commands/transform.hpp"

#include "api/commands/lighting.hpp"
#include "base/require.hpp"
#include "gx/depth.hpp"

namespace vaquita::api {
namespace {

constexpr u32 texture_row(u32 coord) { return joint_row(max_joints) + 3 * coord; }

void load_matrix(CommandWriter& out, u32 address, const Matrix& matrix) {
  const std::array words = std::bit_cast<std::array<float, 12>>(matrix.rows);
  require(std::all_of(words.begin(), words.end(), [](float word) { return std::isfinite(word); }),
          "a matrix holds NaN or infinity");
  out.set_xf(address, words);
}

/// A texgen reads vertices before they are transformed, so its own matrix must first take them to
/// the space that it was asked to work in.
Matrix input_to_space(const DrawCall& call, const TexGen& texgen) {
  if (texgen.space == TexGen::Space::object) return {};
  require(!call.format.joints,
          "geometry with joints can generate coordinates in object space only");
  const Matrix matrix =
      texgen.space == TexGen::Space::eye ? call.scene.view * call.pose[0] : call.pose[0];
  return texgen.input == TexGen::Input::normal ? matrix.for_normals() : matrix;
}

TexGenSource source_of(const VertexFormat& format, TexGen::Input input) {
  switch (input) {
    case TexGen::Input::uv:
      require(format.uvs, "the material has a texture, but the geometry has no uvs");
      return TexGenSource::tex0;
    case TexGen::Input::uv2:
      require(format.uvs2, "the material reads uvs2, but the geometry has none");
      return TexGenSource::tex1;
    case TexGen::Input::normal:
      require(format.normals, "the material maps a texture by normals, but the geometry has none");
      return TexGenSource::normal;
    default:
      return TexGenSource::position;
  }
}

}  // namespace

void set_projection(CommandWriter& out, const Scene& scene) {
  const Rect area = scene.viewport;
  const float half_width = static_cast<float>(area.width()) / 2;
  const float half_height = static_cast<float>(area.height()) / 2;
  out.set_xf(
      xf::ViewportScale::slot.base,
      std::array<float, 6>{half_width, -half_height, max_depth,
                           static_cast<float>(screen_origin + area.left) + half_width,
                           static_cast<float>(screen_origin + area.top) + half_height, max_depth});
  out.set_xf(xf::Projection::slot.base, scene.projection);
  out.set(xf::ProjectionMode{scene.camera.projection});
}

void set_pose(CommandWriter& out, const DrawCall& call, float normal_scale) {
  require(call.pose.size() <= max_joints, "a palette has at most {} matrices, not {}", max_joints,
          call.pose.size());
  require(call.pose.size() >= call.format.matrices, "joint {} is out of range: the palette has {}",
          call.format.matrices - 1, call.pose.size());
  for (u32 joint = 0; joint < call.format.matrices; ++joint) {
    const Matrix to_eye = call.scene.view * call.pose[joint];
    load_matrix(out, xf::matrices + 4 * joint_row(joint), to_eye);
    if (!call.format.normals) continue;
    const Matrix normals = to_eye.for_normals();
    std::array<float, 9> words{};
    for (u32 i = 0; i < 9; ++i) words[i] = normals.rows[i / 3][i % 3] * normal_scale;
    out.set_xf(xf::normal_matrices + 3 * joint_row(joint), words);
  }
}

void set_matrix_indices(CommandWriter& out) {
  const xf::MatrixIndexA first{0, texture_row(0), texture_row(1), texture_row(2), texture_row(3)};
  const xf::MatrixIndexB second{texture_row(4), texture_row(5), texture_row(6), texture_row(7)};
  out.set(unpack<cp::MatrixIndexA>(pack(first)));
  out.set(first);
  out.set(unpack<cp::MatrixIndexB>(pack(second)));
  out.set(second);
}

void set_texgen(CommandWriter& out, const DrawCall& call, u32 coord, const TexGen& texgen) {
  const bool from_vector = texgen.input >= TexGen::Input::position;
  // The GPU makes (u, v, 1, 1) of a pair, where a Matrix expects (u, v, 0, 1).
  const Matrix before = from_vector ? input_to_space(call, texgen) : scale({1, 1, 0});
  const bool needs_q = texgen.projective || texgen.after_normalizing;
  out.set(xf::TexGen{.output = needs_q ? TexGenOutput::stq : TexGenOutput::st,
                     .input = from_vector ? TexGenInput::abc1 : TexGenInput::ab11,
                     .source = source_of(call.format, texgen.input)},
          coord);
  load_matrix(out, xf::matrices + 4 * texture_row(coord), texgen.matrix * before);

  Matrix after = texgen.after_normalizing.value_or(Matrix{});
  if (needs_q && !texgen.projective) after.rows[2] = {0, 0, 0, 1};
  out.set(xf::PostTexGen{3 * coord, texgen.after_normalizing.has_value()}, coord);
  load_matrix(out, xf::post_matrices + 4 * 3 * coord, after);
}

void set_emboss(CommandWriter& out, const DrawCall& call, u32 coord, u32 source, u32 light) {
  require(call.format.tangents, "embossing needs tangents: see with_tangents");
  require(light < call.scene.lights.size(), "there is no light {} to emboss by", light);
  load_light(out, call, light);
  out.set(xf::TexGen{.type = TexGenType::emboss,
                     .source = TexGenSource::tex0,
                     .emboss_source = source,
                     .emboss_light = light},
          coord);
}

}  // namespace vaquita::api
