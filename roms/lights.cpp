// Three coloured point lights, a sweeping spot light, and faint directional moonlight.
//
// All are one kind of light to GX: a colour, times a quadratic in the angle from its axis, over a
// quadratic in distance. It is evaluated at vertices only, so the floor is cut into 72 by 72 cells
// to give the pools of light somewhere to land. Nothing casts a shadow.
#include "support/common.hpp"

namespace vaquita::roms::lights {

Animation make() {
  const DisplayList floor(transformed(shapes::plane(72), scale(7)));
  const DisplayList ball(shapes::sphere(32));
  const DisplayList ring(shapes::torus(0.35F));
  const Material tiles{.texture = Texture(checkerboard(256, 2, white, grey(0.7F)),
                                          {.format = TextureFormat::i8, .mipmaps = true}),
                       .coords = TexGen::uv(scale(7))};
  const Material china{.specular = grey(0.5F), .shininess = 40};
  const Glows glows;

  return [=](Canvas& canvas, float frame) {
    canvas.set_camera({.eye = {0, 5.5F, 7.5F}, .target = {0, -0.2F, 0.4F}});
    canvas.set_fog(Fog{.color = canvas.target().background, .start = 10, .end = 14.5F});
    const Vec3 moonlight{1, -2, -1};
    canvas.add_light(DirectionalLight{moonlight, rgb(0x242C48)});
    canvas.add_light(SpecularLight{moonlight, rgb(0xB0C0FF)});

    const Vec3 lamp{1.2F, 3, 1.2F};
    canvas.add_light(SpotLight{.position = lamp,
                               .direction = orbit(-frame, 2.2F, 0) - lamp,
                               .color = rgb(0xFFD890) * 1.7F,
                               .cutoff = 24,
                               .attenuation = {.linear = 0.1F}});
    std::vector<Spark> sparks{{lamp, 0.5F, rgb(0xFFE0A0)}};
    float angle = 95 + frame * 0.7F;
    for (const Color color : {rgb(0xFF3828), rgb(0x30FF70), rgb(0x3870FF)}) {
      const Vec3 position = orbit(angle, 3, 0.9F);
      canvas.add_light(PointLight{position, color * 2.2F, {.quadratic = 0.9F}});
      sparks.push_back({position, 0.45F, color + grey(0.35F)});
      angle += 105;
    }

    canvas.draw(floor, tiles);
    canvas.draw(ring, china,
                translate({0, 1.3F, 0}) * rotate_y(40 + frame) * rotate_x(35) * scale(0.9F));
    for (int number = 0; number < 8; ++number) {
      const Vec3 place = orbit(45 * static_cast<float>(number) + 22, 4.1F, 0.5F);
      canvas.draw(ball, china, translate(place) * scale(0.5F));
    }
    glows.draw(canvas, sparks);
  };
}

}  // namespace vaquita::roms::lights
