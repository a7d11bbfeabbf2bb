// Flat and Gouraud shading on ever finer balls, and a highlight worked out for each pixel.
#include "support/common.hpp"
#include "support/rebuilt.hpp"

namespace vaquita::roms::shading {

const Explanation lesson{
    .idea =
        "GX lights vertices and blends the results, so a highlight that falls between vertices is "
        "lost: watch it come and go in the middle row. The bottom row blends the normal instead, "
        "as a texture coordinate, and looks the highlight up in a picture of a ball.",
    .to_try = {"Raise the shininess until only the bottom row keeps its highlight.",
               "Raise the density until the middle row catches up, and see what that costs in the "
               "window's title."},
    .unit =
        "The transform unit (XF) lights vertices, or turns normals into coordinates (texgen). The "
        "rasteriser blends either."};

/// Squaring and multiplying give the same bits on every machine, which std::pow would not.
static float power(float base, int exponent) {
  float result = 1;
  for (; exponent > 0; exponent /= 2) {
    if (exponent % 2 == 1) result *= base;
    base *= base;
  }
  return result;
}

/// Blinn's term for every normal that faces the camera.
static Texture highlight_map(Vec3 direction, int shininess) {
  const Vec3 halfway = normalize(normalize(-direction) + Vec3{0, 0, 1});
  const auto highlight = [&](Vec2 uv) {
    return grey(power(std::max(0.0F, dot(ball_normal(uv), halfway)), shininess));
  };
  return Texture(paint(128, 128, highlight), {.format = TextureFormat::i8});
}

struct Ball {
  int segments;
  Mesh flat{flat_shaded(shapes::sphere(segments))};
  Mesh smooth{shapes::sphere(segments)};
};

static std::vector<Ball> ever_finer_balls(float density) {
  std::vector<Ball> balls;
  for (const float segments : {8.0F, 14.0F, 24.0F, 64.0F})
    balls.push_back({static_cast<int>(segments * density)});
  return balls;
}

Animation make() {
  const Rebuilt<std::vector<Ball>, float> meshes(ever_finer_balls);
  const Rebuilt<Texture, Vec3, int> highlights(highlight_map);

  return [=](Canvas& canvas, float frame) {
    Controls& controls = canvas.controls();
    const int shininess =
        controls.integer("shininess", 64, {2, 400, true}, "The exponent of the highlight");
    const std::vector<Ball>& balls = meshes(
        controls.number("density", 1, {0.5F, 2, true}, "Multiplies the segments of each ball"));
    const Vec3 direction =
        controls.direction("light", {1, -1, -1.4F}, "The way that the light travels");
    const Material per_vertex{
        .diffuse = controls.color("paint", rgb(0x2080D0), "The material's colour"),
        .specular = white,
        .shininess = static_cast<float>(shininess)};
    const Material per_pixel{.diffuse = per_vertex.diffuse,
                             .stages = {{.texture = highlights(direction, shininess),
                                         .coords = TexGen::sphere_map(),
                                         .color = tev::ras + tev::tex}}};

    canvas.set_ambient(grey(0.22F));
    canvas.add_light(DirectionalLight{direction});
    canvas.add_light(SpecularLight{direction});
    for (int row = 0; row < 3; ++row) {
      enter_panel(canvas, row, 1, 3);
      canvas.set_camera({.projection = ProjectionKind::orthographic, .height = 2.6F});
      for (int column = 0; column < 4; ++column) {
        const Vec3 place{2.5F * static_cast<float>(column) - 3.75F, 0.17F, 0};
        canvas.draw(row == 0 ? balls[column].flat : balls[column].smooth,
                    row == 2 ? per_pixel : per_vertex,
                    translate(place) * rotate_x(15) * rotate_y(frame / 2));
      }
      caption(canvas, std::array{"FLAT", "GOURAUD", "HIGHLIGHT BY TEXGEN"}[row]);
    }

    controls.explain(lesson);
    controls.formula("highlight = (N·H)^{}. If it falls midway between two vertices, each gets:",
                     shininess);
    for (const Ball& ball : balls) {
      const float half_gap = 180 / static_cast<float>(ball.segments);
      controls.formula("{} segments: cos({}°)^{} = {}%", ball.segments, half_gap, shininess,
                       std::round(100 * power(cosine(half_gap), shininess)));
    }
  };
}

}  // namespace vaquita::roms::shading
