// Three ways to be slow, side by side. `vaquita profile bottlenecks` names each.
//
// The ring has far more vertices than it needs, and each pays for eight lights. The clouds are one
// quad, but each of its pixels goes through twelve TEV stages. The wall is one quad with one stage,
// but its large texture is shrunk without mipmaps, so nearly every look-up misses the cache.
#include "support/common.hpp"

namespace vaquita::roms::bottlenecks {

static void draw_ring(Canvas& canvas, const Mesh& ring, float frame) {
  canvas.set_camera({.eye = {0, 0, 9}});
  for (u32 light = 0; light < max_lights; ++light) {
    const float angle = 45.0F * static_cast<float>(light);
    const Color hue = mix(rgb(0x601008), rgb(0x083860), 0.5F + 0.5F * sine(angle));
    canvas.add_light(PointLight{{6 * sine(angle + frame), 6 * cosine(angle + frame), 4}, hue});
  }
  canvas.draw(ring, {}, rotate_y(25 + frame) * rotate_x(65));
  canvas.clear_lights();
}

/// Each stage mixes one more tint into the sky, through its own share of the noise.
static Material clouds(const Texture& wisps, float frame) {
  Material material{.diffuse = rgb(0x203870)};
  for (int layer = 0; layer < 12; ++layer) {
    const int pair = layer / 2;
    const auto octave = static_cast<float>(pair);
    const Matrix drift = translate({0.37F * octave + frame / 900, 0.61F * octave, 0}) *
                         scale({0.3F + 0.12F * octave, 0.9F + 0.4F * octave, 1});
    material.stages.push_back({.texture = wisps,
                               .coords = TexGen::uv(drift),
                               .konst = layer % 2 == 0 ? rgb(0xFFD0A0) : rgb(0x503070),
                               .tex_swizzle = splat(layer % 2 == 0 ? Component::r : Component::g),
                               .color = mix(tev::prev, tev::konst, tev::tex)});
  }
  return material;
}

static Color wisp(Vec2 uv) {
  const float density = noise(uv, 4, 3);
  return {0.45F * ramp(0.5F, 0.8F, density), 0.35F * ramp(0.5F, 0.2F, density), 0};
}

Animation make() {
  const Mesh ring(shapes::torus(0.4F, 128));
  const Texture wisps(paint(64, 64, wisp), {.format = TextureFormat::rgb565});
  const Texture wall(paint(512, 512, masonry_color));
  const Captions captions;

  return [=](Canvas& canvas, float frame) {
    enter_panel(canvas, 0, 3);
    draw_ring(canvas, ring, frame);
    captions.write(canvas, "VERTICES");

    enter_panel(canvas, 1, 3);
    fill_viewport(canvas, clouds(wisps, frame));
    captions.write(canvas, "FILL");

    enter_panel(canvas, 2, 3);
    const Matrix shrink = translate({0, frame / 400, 0}) * scale({1.6F, 3.6F, 1});
    fill_viewport(canvas, {.texture = wall, .coords = TexGen::uv(shrink)});
    captions.write(canvas, "TEXTURE MISSES");
  };
}

}  // namespace vaquita::roms::bottlenecks
