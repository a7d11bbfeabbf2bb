#include "api/commands/transform.hpp"

#include "api/commands/lighting.hpp"
#include "base/require.hpp"
#include "gx/depth.hpp"

namespace vaquita::api {
namespace {

constexpr u32 texture_row(u32 coord) { return joint_row(max_joints) + 3 * coord; }
constexpr u32 identity_row = joint_row(2 * max_joints);

void load_matrix(CommandWriter& out, u32 address, const Matrix& matrix) {
  const std::array words = std::bit_cast<std::array<float, 12>>(matrix.rows);
  require(std::all_of(words.begin(), words.end(), [](float word) { return std::isfinite(word); }),
          "a matrix holds NaN or infinity");
  out.set_xf(address, words);
}

bool reads_vector(const TexGen& texgen) {
  return texgen.input == TexGen::Input::position || texgen.input == TexGen::Input::normal;
}

/// A texgen reads vertices before they are transformed, so its own matrix must first take them to
/// the space that it was asked to work in.
Matrix input_to_space(const DrawCall& call, const TexGen& texgen, const Matrix& model) {
  // The GPU makes (u, v, 1, 1) of a pair, where a Matrix expects (u, v, 0, 1).
  if (!reads_vector(texgen)) return scale({1, 1, 0});
  const bool normal = texgen.input == TexGen::Input::normal;
  Matrix matrix;
  if (texgen.space != TexGen::Space::object) {
    matrix = texgen.space == TexGen::Space::eye ? call.scene.view * model : model;
    if (normal) matrix = matrix.for_normals();
  }
  return normal && call.reversed_normals ? matrix * scale(-1) : matrix;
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
  const float factor = call.reversed_normals ? -normal_scale : normal_scale;
  for (u32 joint = 0; joint < call.pose.size(); ++joint) {
    const Matrix to_eye = call.scene.view * call.pose[joint];
    load_matrix(out, xf::matrices + 4 * joint_row(joint), to_eye);
    if (!call.format.normals) continue;
    const Matrix normals = to_eye.for_normals();
    std::array<float, 9> words{};
    for (u32 i = 0; i < 9; ++i) words[i] = normals.rows[i / 3][i % 3] * factor;
    out.set_xf(xf::normal_matrices + 3 * joint_row(joint), words);
  }
}

bool follows_joints(const DrawCall& call, const TexGen& texgen) {
  return call.format.joints && reads_vector(texgen) && texgen.space != TexGen::Space::object;
}

TexGenWriter::TexGenWriter(CommandWriter& out, const DrawCall& call, bool by_joint)
    : out_(out), call_(call), by_joint_(by_joint) {
  const auto row = [&](u32 coord) { return by_joint ? identity_row : texture_row(coord); };
  const xf::MatrixIndexA first{0, row(0), row(1), row(2), row(3)};
  const xf::MatrixIndexB second{row(4), row(5), row(6), row(7)};
  out.set(unpack<cp::MatrixIndexA>(pack(first)));
  out.set(first);
  out.set(unpack<cp::MatrixIndexB>(pack(second)));
  out.set(second);
}

void TexGenWriter::set(u32 coord, const TexGen& texgen) {
  if (texgen.input == TexGen::Input::lit_color) {
    out_.set(xf::TexGen{.type = TexGenType::color0, .source = TexGenSource::colors}, coord);
    return;
  }
  const bool needs_q = texgen.projective || texgen.after_normalizing || by_joint_;
  out_.set(xf::TexGen{.output = needs_q ? TexGenOutput::stq : TexGenOutput::st,
                      .input = reads_vector(texgen) ? TexGenInput::abc1 : TexGenInput::ab11,
                      .source = source_of(call_.format, texgen.input)},
           coord);
  Matrix after = texgen.after_normalizing.value_or(Matrix{});
  if (!by_joint_) {
    load_matrix(out_, xf::matrices + 4 * texture_row(coord),
                texgen.matrix * input_to_space(call_, texgen, call_.pose[0]));
  } else if (texgen.after_normalizing ||
             (texgen.input == TexGen::Input::normal && follows_joints(call_, texgen))) {
    use_second_palette(coord, texgen);
  } else {
    after = use_shared_matrices(coord, texgen);
  }
  if (needs_q && !texgen.projective) after.rows[2] = {0, 0, 0, 1};
  out_.set(xf::PostTexGen{3 * coord, texgen.after_normalizing.has_value()}, coord);
  load_matrix(out_, xf::post_matrices + 4 * 3 * coord, after);
}

/// Returns what is left for the post-transform matrix to do.
Matrix TexGenWriter::use_shared_matrices(u32 coord, const TexGen& texgen) {
  if (!follows_joints(call_, texgen)) {
    load_matrix(out_, xf::matrices + 4 * identity_row, {});
    return texgen.matrix * input_to_space(call_, texgen, {});
  }
  joint_coords_.all |= 1U << coord;
  if (texgen.space == TexGen::Space::eye) return texgen.matrix;
  return texgen.matrix * call_.scene.view.inverse();
}

void TexGenWriter::use_second_palette(u32 coord, const TexGen& texgen) {
  std::vector<Matrix> palette;
  for (const Matrix& model : call_.pose)
    palette.push_back(texgen.matrix * input_to_space(call_, texgen, model));
  require(second_palette_.empty() || second_palette_ == palette,
          "on geometry with joints, all the coordinates that come from normals or are normalised "
          "must share one input, space and matrix");
  for (u32 joint = 0; joint < palette.size(); ++joint)
    load_matrix(out_, xf::matrices + 4 * joint_row(max_joints + joint), palette[joint]);
  second_palette_ = std::move(palette);
  joint_coords_.all |= 1U << coord;
  joint_coords_.second_palette |= 1U << coord;
}

void TexGenWriter::set_emboss(u32 coord, u32 source, u32 light) {
  require(call_.format.tangents, "embossing needs tangents: see with_tangents");
  require(light < call_.scene.lights.size(), "there is no light {} to emboss by", light);
  load_light(out_, call_, light);
  out_.set(xf::TexGen{.type = TexGenType::emboss,
                      .source = TexGenSource::tex0,
                      .emboss_source = source,
                      .emboss_light = light},
           coord);
}

}  // namespace vaquita::api
