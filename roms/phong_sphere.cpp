// The three terms of the lighting model, and their sum; below, coloured lights adding up to white.
#include "support/common.hpp"
#include "support/rebuilt.hpp"

namespace vaquita::roms::phong_sphere {

const Explanation lesson{
    .idea =
        "Ambient light is the same everywhere. Diffuse light follows the angle between the normal "
        "N and the light L. The highlight follows that between N and H, which is halfway from L to "
        "the eye. Below, three coloured lights add up to white.",
    .to_try = {"Set each term to 0 in turn, and watch the sum.",
               "Raise the shininess, and then lower the segments until the highlight falls between "
               "vertices.",
               "Switch to one pass. A channel clamps its light before it multiplies, so the ball "
               "can be no brighter than its paint.",
               "Press D, right-click a ball, and find these colours under Lights."},
    .unit =
        "The transform unit (XF) lights each vertex in two channels, one diffuse and one specular. "
        "A TEV stage adds them."};

/// Each term is 0 where a ball leaves it out.
struct Phong {
  float ambient = 0;
  float diffuse = 0;
  float specular = 0;
  float shininess = 1;
  Color paint;
  Color light;
  Vec3 direction;

  static Phong from(Controls& controls) {
    return {controls.number("ambient", 0.25F, {0, 1}, "The light that comes from all sides"),
            controls.number("diffuse", 1, {0, 2}, "The strength of the light on the paint"),
            controls.number("specular", 0.8F, {0, 1}, "How much the surface mirrors"),
            controls.number("shininess", 24, {1, 200, true}, "The exponent of the highlight"),
            controls.color("paint", rgb(0xD86030), "The material's colour"),
            controls.color("light-color", white, "The light's colour"),
            controls.direction("light", {1, -1, 1}, "The way that the light travels")};
  }

  /// Keeps each term that is multiplied by 1.
  Phong only(float ambient_share, float diffuse_share, float specular_share) const {
    Phong part = *this;
    part.ambient *= ambient_share;
    part.diffuse *= diffuse_share;
    part.specular *= specular_share;
    return part;
  }

  void draw(Canvas& canvas, const Mesh& ball, Blend mode = blend::opaque) const {
    canvas.clear_lights();
    canvas.set_ambient(grey(ambient));
    if (diffuse > 0) canvas.add_light(DirectionalLight{direction, light * diffuse});
    if (specular > 0) canvas.add_light(SpecularLight{direction, light});
    canvas.draw(ball, {.diffuse = paint,
                       .specular = grey(specular),
                       .shininess = shininess,
                       .lighting = Lighting::hardware,
                       .blend = mode});
  }

  /// Works the formula out for the middle of the ball, whose normal points at the eye.
  void explain(Controls& controls, Vec3 to_eye, bool one_pass) const {
    const Vec3 to_light = normalize(-direction);
    const float lambert = std::max(0.0F, dot(to_eye, to_light));
    const float blinn = std::max(0.0F, dot(to_eye, normalize(to_light + to_eye)));
    controls.explain(lesson);
    controls.formula(
        "paint × {}(ambient + light × diffuse × N·L) + light × specular × (N·H)^shininess",
        one_pass ? "clamp" : "");
    controls.formula("in the middle: {} × ({} + {} × {} × {}) + {} × {} × {}^{}", paint, ambient,
                     light, diffuse, lambert, light, specular, blinn, shininess);
  }
};

static void shine_primary(Canvas& canvas, int primary, float spread) {
  const Vec3 tilted = rotate_x(spread).direction({0, 0, 1});
  const Matrix turn = rotate_z(120 * static_cast<float>(primary));
  canvas.add_light(DirectionalLight{turn.direction(tilted), rgb(0xFF0000 >> 8 * primary)});
}

Animation make() {
  const Rebuilt<Mesh, int> balls([](int segments) { return Mesh(shapes::sphere(segments)); });

  return [=](Canvas& canvas, float frame) {
    Controls& controls = canvas.controls();
    const Phong phong = Phong::from(controls);
    const Mesh& ball =
        balls(controls.integer("segments", 80, {4, 128, true}, "How fine the mesh is"));
    const bool one_pass =
        controls.toggle("one-pass", false, "Draw the sum at once, and not the ambient term first");
    const Camera camera = controls.orbit(
        {.eye = {0, 0, -5}, .projection = ProjectionKind::orthographic, .height = 3});

    for (int panel = 0; panel < 8; ++panel) {
      enter_panel(canvas, panel, 4, 2, {0, 20, 640, 440});
      canvas.set_camera(camera);
      if (panel == 0) phong.only(1, 0, 0).draw(canvas, ball);
      if (panel == 1) phong.only(0, 1, 0).draw(canvas, ball);
      if (panel == 2) phong.only(0, 0, 1).draw(canvas, ball);
      if (panel == 3 && one_pass) phong.draw(canvas, ball);
      if (panel == 3 && !one_pass) {
        phong.only(1, 0, 0).draw(canvas, ball);
        phong.only(0, 1, 1).draw(canvas, ball, blend::add);
      }
      if (panel >= 4) {
        canvas.clear_lights();
        for (int primary = 0; primary < 3; ++primary) {
          if (panel == 4 + primary || panel == 7)
            shine_primary(canvas, primary, 38 * cosine(frame));
        }
        canvas.draw(ball);
      }
      caption(canvas, std::array{"AMBIENT", "+ DIFFUSE", "+ SPECULAR", "= ALL THREE", "RED",
                                 "+ GREEN", "+ BLUE", "= WHITE"}[panel]);
    }
    phong.explain(controls, normalize(camera.eye - camera.target), one_pass);
  };
}

}  // namespace vaquita::roms::phong_sphere
