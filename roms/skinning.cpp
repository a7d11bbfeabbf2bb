// A limb of two bones, bent in three ways. Colour shows how far a vertex follows each bone.
//
// GX moves a vertex by exactly one matrix, which the vertex picks from a palette of ten. With one
// matrix for each bone the elbow folds like cardboard. Games fill the palette with blends of the
// bones instead, as in the middle, and the mesh still never changes. For any weight at all, the CPU
// has to blend every vertex and send it again each frame.
#include "support/common.hpp"

namespace vaquita::roms::skinning {

/// 0 on the lower bone, and 1 on the upper.
static float weight_at(Vec3 position) { return ramp(-0.8F, 0.8F, position.y); }

static Matrix blend_bones(const Matrix& upper, float weight) {
  const auto column = [&](u32 index) {
    return mix(Matrix{}.column(index), upper.column(index), weight);
  };
  return Matrix::from_axes(column(0), column(1), column(2), column(3));
}

/// Makes the limb with its weights rounded to `steps` + 1 matrices, or left exact if `steps` is 0.
static Geometry limb(float steps) {
  Geometry tube = with_normals(shapes::surface(24, 37, [](Vec2 uv) {
    const float y = 1.8F * cosine(180 * uv.y);
    const float tip = std::max(0.0F, std::abs(y) - 1.35F) / 0.45F;
    return shapes::SurfacePoint{
        orbit(360 * uv.x, 0.45F * std::sqrt(std::max(0.0F, 1 - tip * tip)), y)};
  }));
  for (const Vec3 position : tube.positions) {
    float weight = weight_at(position);
    if (steps > 0) {
      tube.joints.push_back(static_cast<u8>(std::round(weight * steps)));
      weight = tube.joints.back() / steps;
    }
    tube.colors.push_back(mix(rgb(0x30A0F0), rgb(0xFF9030), weight));
  }
  return tube;
}

static Geometry blended(Geometry tube, const Matrix& upper) {
  for (std::size_t i = 0; i < tube.positions.size(); ++i) {
    const Matrix matrix = blend_bones(upper, weight_at(tube.positions[i]));
    tube.positions[i] = matrix.point(tube.positions[i]);
    tube.normals[i] = matrix.for_normals().direction(tube.normals[i]);
  }
  return tube;
}

Animation make() {
  constexpr float steps = max_joints - 1;
  const Mesh rigid(limb(1));
  const Mesh stepped(limb(steps));
  const Geometry smooth = limb(0);
  const Material skin{.specular = grey(0.35F),
                      .shininess = 12,
                      .texture = Texture(checkerboard(128, 2, white, grey(0.8F)),
                                         {.format = TextureFormat::i8, .mipmaps = true}),
                      .coords = TexGen::uv(scale({6, 12, 1}))};
  const Captions captions;

  return [=](Canvas& canvas, float frame) {
    const Matrix upper = rotate_z(-40 - 40 * cosine(2 * frame));
    std::vector<Matrix> palette;
    for (u32 joint = 0; joint < max_joints; ++joint)
      palette.push_back(blend_bones(upper, static_cast<float>(joint) / steps));

    canvas.set_ambient(grey(0.3F));
    canvas.add_light(DirectionalLight{{1, -1, -1.5F}});
    canvas.add_light(SpecularLight{{1, -1, -1.5F}});
    for (int panel = 0; panel < 3; ++panel) {
      enter_panel(canvas, panel, 3, 1, {0, 50, 640, 410});
      canvas.set_camera({.eye = {0.65F, 0, 8}, .target = {0.65F, -0.15F, 0}, .fov = 32});
      if (panel == 0) canvas.draw(rigid, skin, std::vector{Matrix{}, upper});
      if (panel == 1) canvas.draw(stepped, skin, palette);
      if (panel == 2) canvas.draw(blended(smooth, upper), skin);
      captions.write(canvas, std::array{"2 MATRICES", "10 MATRICES", "CPU WEIGHTS"}[panel]);
    }
  };
}

}  // namespace vaquita::roms::skinning
