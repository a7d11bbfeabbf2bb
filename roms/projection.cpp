// One temple through four cameras, each in a viewport of its own.
#include "support/common.hpp"

namespace vaquita::roms::projection {

const Explanation lesson{
    .idea =
        "In perspective, parallel lines meet. In the orthographic view they do not. The lower "
        "cameras stand where the ball keeps its size: the wide one comes close and exaggerates "
        "depth, and the narrow one, far off, is nearly orthographic. The field of view is the "
        "first camera's, and the rest apply to all four.",
    .to_try = {"Change the field of view, without the dolly and with it. Then zoom, which leaves "
               "perspective alone.",
               "Push the near plane through the temple, and pull the far one in.",
               "Set the pixel aspect to 1.33, and press W for a 16:9 television."},
    .unit =
        "The transform unit (XF) keeps just six terms of the matrix, and one bit that says which "
        "kind they belong to."};

static Geometry temple() {
  const auto slab = [](Vec3 centre, Vec3 size) {
    return transformed(shapes::cube(), translate(centre) * scale(size));
  };
  std::vector parts{slab({0, -0.3F, 0}, {2.3F, 0.1F, 3.1F}), slab({0, -0.1F, 0}, {2, 0.1F, 2.8F})};
  for (const float x : {-1.6F, 1.6F}) {
    parts.push_back(slab({x, 2.1F, 0}, {0.28F, 0.1F, 2.7F}));
    for (const float z : {-2.4F, -1.2F, 0.0F, 1.2F, 2.4F}) {
      parts.push_back(
          transformed(shapes::cylinder(16), translate({x, 1, z}) * scale({0.17F, 1, 0.17F})));
      parts.push_back(slab({x, 0.06F, z}, {0.24F, 0.06F, 0.24F}));
    }
  }
  return merged(parts);
}

static Camera framing(float fov, float frame) {
  constexpr float height = 8;
  const Vec3 centre{0, 0.2F, 0};
  const float distance = height / 2 * cosine(fov / 2) / sine(fov / 2);
  const Vec3 back = normalize(orbit(16 + frame / 3, 1, 0.55F));
  return {.eye = centre + back * distance,
          .target = centre,
          .fov = fov,
          .height = height,
          .near = 0.5F};
}

static void explain(Controls& controls, const Camera& camera, float aspect) {
  const std::array terms = camera.projection_terms(aspect);
  controls.explain(lesson);
  controls.formula("y' = y × zoom / tan(fov / 2) = y × {} / tan({}°) = {} y", camera.zoom,
                   camera.fov / 2, terms[2]);
  controls.formula("x' = x × {} / ({} × {}) = {} x", terms[2], aspect, camera.pixel_aspect,
                   terms[0]);
  controls.formula("z' = {} z - {}, and all are divided by -z", terms[4], -terms[5]);
}

Animation make() {
  const Mesh marble(temple());
  const Mesh ball(transformed(shapes::sphere(), translate({0, 0.7F, 0}) * scale(0.7F)));

  return [=](Canvas& canvas, float frame) {
    constexpr float usual_fov = 45;
    Controls& controls = canvas.controls();
    const float fov = controls.number("fov", usual_fov, {10, 120},
                                      "Degrees from the bottom of the view to the top");
    const bool dolly =
        controls.toggle("dolly", false, "Move the camera so that the ball keeps its size");
    const float zoom = controls.number("zoom", 1, {0.25F, 4, true}, "Magnifies the picture");
    const float pixel_aspect =
        controls.number("pixel-aspect", 1, {0.5F, 2, true}, "A pixel's width over its height");
    const float near = controls.number("near", 0.5F, {0.1F, 12}, "Nothing closer is drawn");
    const float far = controls.number("far", 100, {7, 200, true}, "Nothing farther is drawn");
    const int panels =
        controls.toggle("alone", false, "Fill the screen with the first camera") ? 1 : 4;

    canvas.set_ambient(rgb(0x485878));
    canvas.add_light(DirectionalLight{{2, -2, -1.5F}, rgb(0xFFE0B0)});
    canvas.add_light(SpecularLight{{2, -2, -1.5F}});
    for (int panel = 0; panel < panels; ++panel) {
      if (panels > 1) enter_panel(canvas, panel, 2, 2);
      canvas.clear(rgb(0x243450));
      Camera camera =
          framing(std::array{dolly ? fov : usual_fov, usual_fov, 75.0F, 15.0F}[panel], frame);
      if (panel == 0) camera.fov = fov;
      if (panel == 1) camera.projection = ProjectionKind::orthographic;
      camera = controls.orbit(camera);
      camera.zoom = zoom;
      camera.pixel_aspect = pixel_aspect;
      camera.near = near;
      camera.far = std::max(far, near + 0.1F);
      canvas.set_camera(camera);
      canvas.draw(marble, {.diffuse = grey(0.85F)});
      canvas.draw(ball, {.diffuse = rgb(0xF0A820), .specular = grey(0.7F), .shininess = 16});
      const Rect view = canvas.viewport();
      if (panel == 0)
        explain(controls, camera,
                static_cast<float>(view.width()) / static_cast<float>(view.height()));
      caption(canvas,
              panel == 1 ? "ORTHOGRAPHIC" : std::to_string(std::lround(camera.fov)) + " DEGREES");
    }
  };
}

}  // namespace vaquita::roms::projection
