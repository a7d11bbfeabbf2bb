// Fog over a road through a wood, and a plot of how much of it there is at each distance.
#include <numbers>

#include "support/common.hpp"

namespace vaquita::roms::fog {

const Explanation lesson{
    .idea =
        "Fog blends each pixel towards one colour, by an amount that depends only on its depth. It "
        "shows how far away things are, and it hides where the world ends. The plot gives the "
        "amount at each distance, and its dot is the red ball.",
    .to_try = {"Send the ball away, and watch it climb the curve.",
               "Move the end past 80, the far plane, and trees pop into view.",
               "Switch the sky off. Fog tints only what is drawn, so the background must match it.",
               "Compare the curves: exp thickens at once, and exp2 leaves the foreground clear."},
    .unit =
        "The fog unit follows the last TEV stage. It has only the pixel's screen depth, and undoes "
        "the perspective to get a distance along the view."};

constexpr float far_plane = 80;
/// The wood repeats after this distance, so the camera can travel for ever.
constexpr float wood_length = 24;
constexpr float plot_range = 100;

struct Curve {
  FogCurve code;
  std::string_view formula;
};
constexpr std::array<Curve, 5> curves{{{FogCurve::linear, "t"},
                                       {FogCurve::exp, "1 - 2^(-8t)"},
                                       {FogCurve::exp2, "1 - 2^(-8t²)"},
                                       {FogCurve::reverse_exp, "2^(-8(1 - t))"},
                                       {FogCurve::reverse_exp2, "2^(-8(1 - t)²)"}}};

/// 2^(-8x), for x from 0 to 1. Unlike std::exp2, this gives the same bits on every machine.
static float decay(float x) {
  double power = 1 - 8 * std::numbers::ln2 * x / 65536;
  for (int squaring = 0; squaring < 16; ++squaring) power *= power;
  return static_cast<float>(power);
}

static float progress(const Fog& mist, float distance) {
  return std::clamp((distance - mist.start) / (mist.end - mist.start), 0.0F, 1.0F);
}

/// What the GPU computes, worked out again for the plot.
static float amount(const Fog& mist, float distance) {
  const float t = progress(mist, distance);
  switch (mist.curve) {
    case FogCurve::off:
      return 0;
    case FogCurve::exp:
      return 1 - decay(t);
    case FogCurve::exp2:
      return 1 - decay(t * t);
    case FogCurve::reverse_exp:
      return decay(1 - t);
    case FogCurve::reverse_exp2:
      return decay((1 - t) * (1 - t));
    default:
      return t;
  }
}

static Geometry cone(Color color, const Matrix& pose) {
  Geometry part = flat_shaded(shapes::surface(7, 2, [](Vec2 uv) {
    const float radius = uv.y == 0.5F ? 1 : 0;
    return shapes::SurfacePoint{orbit(360 * uv.x, radius, uv.y == 0 ? 1 : 0)};
  }));
  part.colors.assign(part.positions.size(), color);
  return transformed(part, pose);
}

static Geometry wood() {
  std::vector<Geometry> parts;
  for (int tree = 0; tree < 56; ++tree) {
    const float side = tree % 2 == 0 ? 1 : -1;
    const float away = random(tree, 1);
    const Matrix place = translate({side * (3.6F + 34 * away * away), 0,
                                    -wood_length * static_cast<float>(tree) / 56}) *
                         rotate_y(360 * random(tree, 2)) * scale(0.8F + 0.7F * random(tree, 3));
    const Color needles = mix(rgb(0x145038), rgb(0x4C8030), random(tree, 4));
    parts.push_back(cone(rgb(0x604028), place * scale({0.2F, 3, 0.2F})));
    for (const float tier : {0.0F, 1.0F, 2.0F}) {
      const float radius = 1.3F - 0.3F * tier;
      parts.push_back(
          cone(needles, place * translate({0, 0.9F + tier, 0}) * scale({radius, 2, radius})));
    }
  }
  return merged(parts);
}

static void draw_plot(Canvas& canvas, const Fog& mist, float ball_distance, Color ball) {
  constexpr Vec2 origin{34, 448};
  constexpr Vec2 size{180, 76};
  const auto point_at = [&](float distance) {
    return origin + Vec2{size.x * distance / plot_range, -size.y * amount(mist, distance)};
  };
  canvas.draw_sprite({.position = {8, 344}, .size = Vec2{222, 128}, .color = {0, 0, 0.05F, 0.7F}});
  canvas.draw_sprite(
      {.position = origin - Vec2{0, size.y}, .size = size, .color = white.with_alpha(0.1F)});
  canvas.draw_text("FOG BY DISTANCE", {119, 351}, {.align = Align::centre});
  canvas.draw_text("1", {16, 370});
  canvas.draw_text("0", {16, 440});
  canvas.draw_text("100", {222, 453}, {.align = Align::right});
  Geometry line{.primitive = Primitive::line_strip};
  for (int step = 0; step <= 100; ++step) {
    const Vec2 point = point_at(plot_range * static_cast<float>(step) / 100);
    line.positions.push_back({point.x, point.y, 0});
  }
  overlay(canvas, line, {.thickness = 2});
  canvas.draw_sprite(
      {.position = point_at(std::clamp(ball_distance, 0.0F, plot_range)) - Vec2{4, 4},
       .size = Vec2{8, 8},
       .color = ball});
}

Animation make() {
  const DisplayList trees(wood());
  const Mesh ground(transformed(
      shapes::plane(4),
      translate({0, 0, -wood_length / 2}) * scale({wood_length / 2, 1, wood_length / 2})));
  const Mesh sphere(shapes::sphere(24));
  const TextureOptions tiled{.format = TextureFormat::rgb565, .mipmaps = true};
  const Material grass{
      .texture = Texture(
          paint(64, 64, [](Vec2 uv) { return mix(rgb(0x305828), rgb(0x88A048), noise(uv, 8, 3)); }),
          tiled),
      .coords = TexGen::uv(scale({16, 4, 1}))};
  const Material paving{.texture = Texture(paint(128, 128, masonry_color), tiled),
                        .coords = TexGen::uv(scale({1.5F, 8, 1})),
                        .depth_test = Compare::always};
  const Material ball{.diffuse = rgb(0xF03020), .specular = grey(0.5F)};

  return [=](Canvas& canvas, float frame) {
    Controls& controls = canvas.controls();
    Fog mist;
    mist.start = controls.number("start", 4, {0, 60}, "The distance at which fog begins");
    mist.end = std::max(mist.start + 0.5F,
                        controls.number("end", 50, {1, 200, true}, "Where it hides everything"));
    const Curve& curve = curves[controls.choice(
        "curve", 0U, {"linear", "exp", "exp2", "reverse-exp", "reverse-exp2"}, "How it thickens")];
    mist.curve = curve.code;
    mist.color = controls.color("color", rgb(0xE0C8B8), "The colour of the fog");
    const float away = controls.number("ball", 14, {3, 78}, "How far down the road the ball is");
    if (controls.toggle("sky", true, "Clear the picture to the fog's colour"))
      canvas.clear(mist.color);
    if (!controls.toggle("fog", true, "Fog the scene")) mist.curve = FogCurve::off;
    canvas.set_fog(mist);

    canvas.set_camera(controls.orbit(
        {.eye = {0, 2.2F, 0}, .target = {0, 2.2F, -14}, .fov = 50, .near = 1, .far = far_plane}));
    canvas.set_ambient(rgb(0x707888));
    canvas.add_light(DirectionalLight{{2, -2, -1}, rgb(0xFFE0B0)});
    canvas.add_light(SpecularLight{{2, -2, -1}});
    const auto for_each_stretch = [&](const auto& draw) {
      for (int stretch = -1; stretch < 5; ++stretch)
        draw(
            translate({0, 0, wood_length * (fraction(frame / 600) - static_cast<float>(stretch))}));
    };
    for_each_stretch([&](const Matrix& place) {
      canvas.draw(ground, grass, place * scale({5, 1, 1}));
      canvas.draw(ground, paving, place * scale({0.18F, 1, 1}));
    });
    for_each_stretch([&](const Matrix& place) { canvas.draw(trees, {}, place); });
    const Vec3 centre{0, 1.6F, -away};
    canvas.draw(sphere, ball, translate(centre) * scale(0.9F));

    const float distance = -canvas.camera().view().point(centre).z;
    draw_plot(canvas, mist, distance, ball.diffuse);
    const float fogged = amount(mist, distance);
    controls.explain(lesson);
    controls.formula("t = clamp((distance - start) / (end - start))");
    controls.formula("the ball: ({} - {}) / ({} - {}) gives {}", distance, mist.start, mist.end,
                     mist.start, progress(mist, distance));
    if (mist.curve != FogCurve::off) controls.formula("amount = {} = {}", curve.formula, fogged);
    controls.formula("pixel = {} × surface + {} × fog", 1 - fogged, fogged);
  };
}

}  // namespace vaquita::roms::fog
