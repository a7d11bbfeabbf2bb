// Flat and Gouraud shading on ever finer balls, and a highlight worked out for each pixel.
//
// GX lights vertices and blends the results, so a highlight that falls between vertices is lost:
// watch it come and go on the coarse balls of the middle row. The bottom row blends the normal
// instead, as a texture coordinate, and looks the highlight up in a sphere map.
#include "support/common.hpp"

namespace vaquita::roms::shading {

constexpr Vec3 direction{1, -1, -1.4F};

/// Blinn's term with an exponent of 64. Squaring six times gives the same bits on every machine,
/// which std::pow would not.
static Color highlight(Vec2 uv) {
  const Vec3 halfway = normalize(normalize(-direction) + Vec3{0, 0, 1});
  float term = std::max(0.0F, dot(ball_normal(uv), halfway));
  for (int squaring = 0; squaring < 6; ++squaring) term *= term;
  return grey(term);
}

Animation make() {
  std::vector<Mesh> flat;
  std::vector<Mesh> smooth;
  for (const int segments : {8, 14, 24, 64}) {
    flat.emplace_back(flat_shaded(shapes::sphere(segments)));
    smooth.emplace_back(shapes::sphere(segments));
  }
  const Material per_vertex{.diffuse = rgb(0x2080D0), .specular = white, .shininess = 64};
  const Material per_pixel{
      .diffuse = per_vertex.diffuse,
      .stages = {{.texture = Texture(paint(128, 128, highlight), {.format = TextureFormat::i8}),
                  .coords = TexGen::sphere_map(),
                  .color = tev::ras + tev::tex}}};
  const Captions captions;

  return [=](Canvas& canvas, float frame) {
    canvas.set_ambient(grey(0.22F));
    canvas.add_light(DirectionalLight{direction});
    canvas.add_light(SpecularLight{direction});
    for (int row = 0; row < 3; ++row) {
      enter_panel(canvas, row, 1, 3);
      canvas.set_camera({.projection = ProjectionKind::orthographic, .height = 2.6F});
      for (int column = 0; column < 4; ++column) {
        const Vec3 place{2.5F * static_cast<float>(column) - 3.75F, 0.17F, 0};
        canvas.draw((row == 0 ? flat : smooth)[column], row == 2 ? per_pixel : per_vertex,
                    translate(place) * rotate_x(15) * rotate_y(frame / 2));
      }
      captions.write(canvas, std::array{"FLAT", "GOURAUD", "HIGHLIGHT BY TEXGEN"}[row]);
    }
  };
}

}  // namespace vaquita::roms::shading
