// The three terms of the lighting model, and their sum; below, coloured lights adding up to white.
//
// Ambient is the same everywhere. Diffuse follows Lambert's N.L, and specular Blinn's (N.H)^s. A
// lighting channel can compute only one of those two, so the highlight comes from the second
// channel and a TEV stage adds it. In the lower row the three lights drift apart and together.
#include "support/common.hpp"

namespace vaquita::roms::phong_sphere {

constexpr Vec3 direction{1, -1, 1};
constexpr Color paint = rgb(0xD86030);

static void shine_white(Canvas& canvas) {
  canvas.set_ambient(grey(0.25F));
  canvas.add_light(DirectionalLight{direction});
  canvas.add_light(SpecularLight{direction});
}

static void shine_primary(Canvas& canvas, int primary, float frame) {
  const Vec3 tilted = rotate_x(38 * cosine(frame)).direction({0, 0, 1});
  const Matrix turn = rotate_z(120 * static_cast<float>(primary));
  canvas.add_light(DirectionalLight{turn.direction(tilted), rgb(0xFF0000 >> 8 * primary)});
}

Animation make() {
  const Mesh ball(shapes::sphere(80));
  const Captions captions;
  const std::array<std::pair<const char*, Material>, 8> panels{{
      {"AMBIENT", {.diffuse = black, .ambient = paint}},
      {"+ DIFFUSE", {.diffuse = paint, .ambient = black}},
      {"+ SPECULAR", {.diffuse = black, .specular = grey(0.8F), .shininess = 24}},
      {"= ALL THREE", {.diffuse = paint, .specular = grey(0.8F), .shininess = 24}},
      {"RED", {}},
      {"+ GREEN", {}},
      {"+ BLUE", {}},
      {"= WHITE", {}},
  }};

  return [=](Canvas& canvas, float frame) {
    for (int panel = 0; panel < 8; ++panel) {
      enter_panel(canvas, panel, 4, 2, {0, 20, 640, 440});
      canvas.set_camera(
          {.eye = {0, 0, -5}, .projection = ProjectionKind::orthographic, .height = 3});
      canvas.clear_lights();
      if (panel < 4) shine_white(canvas);
      for (int primary = 0; primary < 3; ++primary) {
        if (panel == 4 + primary || panel == 7) shine_primary(canvas, primary, frame);
      }
      canvas.draw(ball, panels[panel].second);
      captions.write(canvas, panels[panel].first);
    }
  };
}

}  // namespace vaquita::roms::phong_sphere
