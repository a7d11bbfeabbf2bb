// A limb of two bones, bent in three ways. Colour shows how far a vertex follows each bone.
#include "support/common.hpp"
#include "support/rebuilt.hpp"

namespace vaquita::roms::skinning {

const Explanation lesson{
    .idea =
        "GX moves a vertex by exactly one matrix, which the vertex picks from a palette of ten. "
        "With one for each bone, the elbow folds like cardboard. Games fill the palette with "
        "blends of the bones, as in the middle, and the mesh still never changes. For any weight "
        "at all, the CPU must blend every vertex and send it again.",
    .to_try = {"Take matrices away until the middle limb shows its steps.",
               "Twist the limb by 180 degrees. The mean of two opposite turns is no turn at all, "
               "and the elbow collapses."},
    .unit = "Each vertex carries a matrix index, and the transform unit (XF) holds the palette."};

/// 0 on the lower bone, and 1 on the upper.
static float weight_at(Vec3 position, float elbow) { return ramp(-elbow, elbow, position.y); }

static Matrix blend_bones(const Matrix& upper, float weight) {
  const auto column = [&](u32 index) {
    return mix(Matrix{}.column(index), upper.column(index), weight);
  };
  return Matrix::from_axes(column(0), column(1), column(2), column(3));
}

/// Makes the limb with its weights rounded to `steps` + 1 matrices, or left exact if `steps` is 0.
static Geometry limb(float steps, float elbow) {
  Geometry tube = with_normals(shapes::surface(24, 37, [](Vec2 uv) {
    const float y = 1.8F * cosine(180 * uv.y);
    const float tip = std::max(0.0F, std::abs(y) - 1.35F) / 0.45F;
    return shapes::SurfacePoint{
        orbit(360 * uv.x, 0.45F * std::sqrt(std::max(0.0F, 1 - tip * tip)), y)};
  }));
  for (const Vec3 position : tube.positions) {
    float weight = weight_at(position, elbow);
    if (steps > 0) {
      tube.joints.push_back(static_cast<u8>(std::round(weight * steps)));
      weight = tube.joints.back() / steps;
    }
    tube.colors.push_back(mix(rgb(0x30A0F0), rgb(0xFF9030), weight));
  }
  return tube;
}

static Geometry blended(Geometry tube, const Matrix& upper, float elbow) {
  for (std::size_t i = 0; i < tube.positions.size(); ++i) {
    const Matrix matrix = blend_bones(upper, weight_at(tube.positions[i], elbow));
    tube.positions[i] = matrix.point(tube.positions[i]);
    tube.normals[i] = matrix.for_normals().direction(tube.normals[i]);
  }
  return tube;
}

Animation make() {
  const Mesh rigid(limb(1, 0.8F));
  const Rebuilt<Mesh, float, float> stepped(
      [](float steps, float elbow) { return Mesh(limb(steps, elbow)); });
  const Rebuilt<Geometry, float, float> smooth(limb);
  const Material skin{.specular = grey(0.35F),
                      .shininess = 12,
                      .texture = Texture(checkerboard(128, 2, white, grey(0.8F)),
                                         {.format = TextureFormat::i8, .mipmaps = true}),
                      .coords = TexGen::uv(scale({6, 12, 1}))};

  return [=](Canvas& canvas, float frame) {
    Controls& controls = canvas.controls();
    const float bend =
        controls.number("bend", 80, {0, 150}, "The most that the elbow bends, in degrees");
    const float twist = controls.number("twist", 0, {-180, 180}, "Degrees round the upper bone");
    const int matrices =
        controls.integer("matrices", max_joints, {2, max_joints}, "In the middle limb's palette");
    const float elbow =
        controls.number("elbow", 0.8F, {0.1F, 1.6F}, "How far from the joint both bones pull");
    const Camera camera =
        controls.orbit({.eye = {0.65F, 0, 8}, .target = {0.65F, -0.15F, 0}, .fov = 32});

    const auto steps = static_cast<float>(matrices - 1);
    const Matrix upper = rotate_z(-bend / 2 - bend / 2 * cosine(2 * frame)) * rotate_y(twist);
    std::vector<Matrix> palette(matrices);
    for (int joint = 0; joint < matrices; ++joint)
      palette[joint] = blend_bones(upper, static_cast<float>(joint) / steps);
    controls.explain(lesson);
    controls.formula("P' = ((1 - w) × lower + w × upper) × P, with w in steps of 1/{}", steps);
    const Matrix halfway = blend_bones(upper, 0.5F);
    controls.formula(
        "at w = 1/2, the limb keeps {}% of its width",
        std::round(100 * std::min(length(halfway.column(0)), length(halfway.column(2)))));

    canvas.set_ambient(grey(0.3F));
    canvas.add_light(DirectionalLight{{1, -1, -1.5F}});
    canvas.add_light(SpecularLight{{1, -1, -1.5F}});
    for (int panel = 0; panel < 3; ++panel) {
      enter_panel(canvas, panel, 3, 1, {0, 50, 640, 410});
      canvas.set_camera(camera);
      if (panel == 0) canvas.draw(rigid, skin, std::vector{Matrix{}, upper});
      if (panel == 1) canvas.draw(stepped(steps, elbow), skin, palette);
      if (panel == 2) canvas.draw(blended(smooth(0, elbow), upper, elbow), skin);
      caption(canvas,
              panel == 2 ? "CPU WEIGHTS" : std::to_string(panel == 0 ? 2 : matrices) + " MATRICES");
    }
  };
}

}  // namespace vaquita::roms::skinning
