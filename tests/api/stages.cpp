#include "api/rendering.hpp"

namespace vaquita::test {
namespace {

/// Shows the coordinates at which it is sampled, as red and green.
Texture coordinate_chart(int size = 64) {
  return Texture(paint(size, size,
                       [](Vec2 uv) {
                         return Color{uv.x, uv.y, 0};
                       }),
                 {.sampling = {.wrap = Wrap::clamp}});
}

Texture plain_texture(Color color) { return Texture(Image(4, 4, color.to_rgba8())); }

TEST_CASE("A stage computes what its formula says") {
  using namespace tev;
  constexpr float r = 0.6F;
  constexpr float t = 0.3F;
  constexpr float k = 0.2F;
  const std::pair<Formula, float> cases[] = {
      {tex * ras, t * r},
      {prev + tex * konst, r + t * k},
      {prev - tex, r - t},
      {mix(tex, one, konst), t + k * (1 - t)},
      {(tex - ras).plus_half().doubled(), (t - r + 0.5F) * 2},
      {(c1 * half).quadrupled(), 0.8F},
      {(ras + tex).minus_half().halved(), (r + t - 0.5F) / 2},
      {if_greater(ras, tex, konst, tex), t + k},
      {if_greater(tex, ras, konst), 0},
  };
  for (const auto& [formula, expected] : cases) {
    const Stage on_color{.texture = plain_texture(grey(t).with_alpha(t)),
                         .konst = grey(k).with_alpha(k),
                         .color = formula};
    Material material{.diffuse = grey(r).with_alpha(r),
                      .stages = {on_color},
                      .variables = {black, grey(0.4F).with_alpha(0.4F), black}};
    CAPTURE(expected);
    CHECK(levels_between(middle_of(render_square(material)), grey(expected)) <= 2);
    if (formula.combiner.b == ColorInput::one) continue;
    material.stages[0].alpha = formula;
    material.stages.push_back({.color = prev_alpha});
    CHECK(levels_between(middle_of(render_square(material)), grey(expected)) <= 2);
  }
}

TEST_CASE("Stages hand results on, and swizzle their inputs") {
  using namespace tev;
  const Material material{
      .diffuse = {0.1F, 0.2F, 0.3F},
      .stages = {{.texture = plain_texture({0.5F, 0.9F, 0}),
                  .tex_swizzle = splat(Component::r),
                  .color = tex.into(c2)},
                 {.ras_swizzle = {Component::b, Component::g, Component::r, Component::a},
                  .color = c2 + ras},
                 {.color = zero.into(c0)}}};
  CHECK(levels_between(middle_of(render_square(material)), Color{0.8F, 0.7F, 0.6F}) <= 1);
}

TEST_CASE("Textures of different sizes can share coordinates") {
  const Image image = render_square({.texture = coordinate_chart(16),
                                     .stages = {{.texture = coordinate_chart(256),
                                                 .color = mix(tev::prev, tev::tex, tev::half)}}});
  CHECK(levels_between(image.at(16, 48), Color{16.5F / 64, 48.5F / 64, 0}) <= 2);
}

TEST_CASE("Each texgen preset looks up the place that it says") {
  const auto looked_up = [](const TexGen& coords, const Matrix& pose = {}) {
    Geometry square = shapes::square();
    square.uvs2.assign(4, {0.1F, 0.9F});
    // The middle of the square is at the corner of four pixels.
    return middle_of(render_small([&](Canvas& canvas) {
      canvas.draw(square, {.texture = coordinate_chart(), .coords = coords}, pose);
    }));
  };
  CHECK(levels_between(looked_up(TexGen::uv(translate({0.2F, 0, 0}) * scale(0.5F))),
                       Color{0.45F, 0.25F, 0}) <= 2);
  CHECK(levels_between(looked_up(TexGen::uv2()), Color{0.1F, 0.9F, 0}) <= 2);
  CHECK(levels_between(looked_up(TexGen::planar(translate({0, 0.7F, 0}) * rotate_y(90)),
                                 translate({0, 0, 0.3F})),
                       Color{0.3F, 0.685F, 0}) <= 2);
  CHECK(levels_between(looked_up(TexGen::sphere_map(), rotate_x(-30) * scale(3)),
                       Color{0.5F, 0.25F, 0}) <= 2);
  const Camera slide{.eye = {1, 0, 4}, .target = {1, 0, 0}, .fov = 90};
  CHECK(levels_between(looked_up(TexGen::projector(slide)), Color{0.375F, 0.5F, 0}) <= 2);
}

TEST_CASE("Embossing shifts coordinates towards the light") {
  const Image image = render_small([](Canvas& canvas) {
    const u32 light = canvas.add_light(DirectionalLight{{-0.6F, -0.8F, 0}});
    canvas.draw(with_tangents(shapes::square()), {.lit = false,
                                                  .texture = coordinate_chart(),
                                                  .coords = TexGen::uv().embossed(light, 0.25F)});
  });
  CHECK(levels_between(middle_of(image), Color{32.5F / 64 + 0.15F, 32.5F / 64 - 0.2F, 0}) <= 2);
}

TEST_CASE("A warp shifts a look-up by its strength") {
  const Warp warp{.offsets = plain_texture({0, 1, 0.25F}), .strength = {0.25F, 0.1F}};
  const Image image =
      render_square({.stages = {{.texture = coordinate_chart(), .warp = warp, .color = tev::tex}}});
  CHECK(levels_between(middle_of(image), Color{32.5F / 64 + 0.25F, 32.5F / 64 - 0.05F, 0}) <= 2);
}

}  // namespace
}  // namespace vaquita::test
