// Three ways to be slow, side by side. `vaquita profile bottlenecks` names each.
#include "support/common.hpp"
#include "support/rebuilt.hpp"

namespace vaquita::roms::bottlenecks {

const Explanation lesson{
    .idea =
        "The ring has far more vertices than it needs, and each pays for every light. The clouds "
        "are one quad, but each pixel goes through many TEV stages. The wall has one stage, but "
        "its large texture is shrunk without mipmaps, so nearly every look-up misses the cache. "
        "The window's title gives the time that a console would need.",
    .to_try = {"Get the frame under 16.7 ms while changing the picture as little as you can.",
               "Press C to play at the console's speed, and D for the time of each draw."},
    .unit =
        "The transform unit (XF), the TEV and the texture cache. They work at once, so the slowest "
        "sets a draw's pace."};

static void draw_ring(Canvas& canvas, const Mesh& ring, int lights, float frame) {
  canvas.set_camera({.eye = {0, 0, 9}});
  for (int light = 0; light < lights; ++light) {
    const float angle = 45.0F * static_cast<float>(light);
    const Color hue = mix(rgb(0x601008), rgb(0x083860), 0.5F + 0.5F * sine(angle));
    canvas.add_light(PointLight{{6 * sine(angle + frame), 6 * cosine(angle + frame), 4}, hue});
  }
  canvas.draw(ring, {}, rotate_y(25 + frame) * rotate_x(65));
  canvas.clear_lights();
}

/// Each stage mixes one more tint into the sky, through its own share of the noise.
static Material clouds(const Texture& wisps, int stages, float frame) {
  Material material{.diffuse = rgb(0x203870)};
  for (int layer = 0; layer < stages; ++layer) {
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
  const Rebuilt<Mesh, int> ring([](int segments) { return Mesh(shapes::torus(0.4F, segments)); });
  const Texture wisps(paint(64, 64, wisp), {.format = TextureFormat::rgb565});
  const Rebuilt<Texture, bool, bool> wall(
      [image = paint(512, 512, masonry_color)](bool small, bool mipmaps) {
        return Texture(image, {small ? TextureFormat::rgb565 : TextureFormat::rgba8, mipmaps});
      });

  return [=](Canvas& canvas, float frame) {
    Controls& controls = canvas.controls();
    const int segments = controls.integer("segments", 128, {6, 192, true}, "Round the ring");
    const int lights = controls.integer("lights", max_lights, {1, max_lights}, "On the ring");
    const int stages = controls.integer("stages", 12, {1, 16}, "For each pixel of the clouds");
    const float repeats = controls.number("shrink", 1, {0.125F, 4, true},
                                          "Packs more of the wall's texels into a pixel");
    const bool mipmaps =
        controls.toggle("mipmaps", false, "Give the wall smaller copies of its texture");
    const bool small = controls.toggle("16-bit", false, "Store it as RGB565, and not as RGBA8");

    const int vertices = 6 * segments * ((segments + 1) / 2);
    constexpr int cloud_pixels = 212 * 480;
    controls.explain(lesson);
    controls.formula("ring: {} vertices × {} lights = {} sums", vertices, lights,
                     vertices * lights);
    controls.formula("clouds: {} pixels × {} stages / 4 a clock = {} clocks", cloud_pixels, stages,
                     cloud_pixels * stages / 4);
    controls.formula("wall: {} texels of {} bytes under each pixel",
                     512 * 512 * 1.6F * 3.6F * repeats * repeats / cloud_pixels, small ? 2 : 4);

    enter_panel(canvas, 0, 3);
    draw_ring(canvas, ring(segments), lights, frame);
    caption(canvas, "VERTICES");

    enter_panel(canvas, 1, 3);
    fill_viewport(canvas, clouds(wisps, stages, frame));
    caption(canvas, "FILL");

    enter_panel(canvas, 2, 3);
    const Matrix shrink =
        translate({0, frame / 400, 0}) * scale({1.6F * repeats, 3.6F * repeats, 1});
    fill_viewport(canvas, {.texture = wall(small, mipmaps), .coords = TexGen::uv(shrink)});
    caption(canvas, "TEXTURE MISSES");
  };
}

}  // namespace vaquita::roms::bottlenecks
