// One temple through four cameras, each in a viewport of its own.
//
// In perspective, parallel lines meet; in the orthographic view they do not. The lower cameras
// stand at whatever distance keeps the golden ball the same size: the wide one comes close and
// exaggerates depth, and the narrow one, far off, is nearly orthographic. GX stores just six terms
// of a projection matrix, and one bit that says which of the two kinds they belong to.
#include "support/common.hpp"

namespace vaquita::roms::projection {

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

Animation make() {
  const Mesh marble(temple());
  const Mesh ball(transformed(shapes::sphere(), translate({0, 0.7F, 0}) * scale(0.7F)));
  const Captions captions;

  return [=](Canvas& canvas, float frame) {
    canvas.set_ambient(rgb(0x485878));
    canvas.add_light(DirectionalLight{{2, -2, -1.5F}, rgb(0xFFE0B0)});
    canvas.add_light(SpecularLight{{2, -2, -1.5F}});
    for (int panel = 0; panel < 4; ++panel) {
      enter_panel(canvas, panel, 2, 2);
      canvas.clear(rgb(0x243450));
      Camera camera = framing(std::array{45.0F, 45.0F, 75.0F, 15.0F}[panel], frame);
      if (panel == 1) camera.projection = ProjectionKind::orthographic;
      canvas.set_camera(camera);
      canvas.draw(marble, {.diffuse = grey(0.85F)});
      canvas.draw(ball, {.diffuse = rgb(0xF0A820), .specular = grey(0.7F), .shininess = 16});
      captions.write(canvas,
                     std::array{"45 DEGREES", "ORTHOGRAPHIC", "75 DEGREES", "15 DEGREES"}[panel]);
    }
  };
}

}  // namespace vaquita::roms::projection
