// Toon shading: the lit colour looks up a ramp, and an inside-out hull draws the outline.
#include "support/common.hpp"

namespace vaquita::roms::toon {

const Explanation lesson{
    .idea =
        "The lights do not colour this porpoise. One is pure red and one pure green, and the red "
        "and green that they give each vertex become a texture coordinate. That is blended across "
        "the triangle and looks up a ramp, so the bands keep sharp edges between vertices. The "
        "outline is a slightly larger copy, of which only the back faces are drawn.",
    .to_try = {"Change the number of bands, and then soften them until they melt into Gouraud "
               "shading. Only the ramp changes.",
               "Turn the light, and find each band's shade of red in the small picture.",
               "Lower the segments. The edges stay sharp, but you can see the triangles in them."},
    .unit =
        "The transform unit (XF) lights each vertex, and a colour texgen turns the result into s "
        "and t. One TEV stage multiplies the texel by the paint."};

constexpr Color sea = rgb(0x58B8D0);
constexpr Color ink = rgb(0x101828);

struct Part {
  Geometry shape;
  Color paint;
};

/// A ball that is squeezed along its axes, and then bent as the body is.
static Geometry blob(int segments, const Matrix& pose, float taper = 0) {
  Geometry ball = transformed(shapes::sphere(segments), rotate_z(-90));
  for (Vec3& point : ball.positions) {
    const float girth = 1 - taper * ramp(0.5F, -1.1F, point.x);
    point = pose.point({point.x, point.y * girth, point.z * girth});
    point.y -= 0.11F * point.x * point.x;
  }
  return with_normals(ball);
}

static std::vector<Part> porpoise(int segments) {
  constexpr Color skin = rgb(0xB0B8D8);
  constexpr Color fin = rgb(0x8088B8);
  const int fewer = std::max(6, segments / 2);
  std::vector<Part> parts{
      {blob(segments, scale({2, 0.92F, 0.85F}), 0.72F), skin},
      {blob(fewer, translate({-0.2F, 0.8F, 0}) * rotate_z(115) * scale({0.65F, 0.36F, 0.12F})),
       fin},
      {blob(fewer, translate({1.78F, -0.12F, 0}) * scale({0.26F, 0.08F, 0.36F})), ink}};
  for (const float side : {-1.0F, 1.0F}) {
    const Matrix flipper = translate({0.55F, -0.6F, 0.85F * side}) * rotate_x(40 * side) *
                           rotate_y(55 * side) * scale({0.6F, 0.09F, 0.26F});
    const Matrix fluke = translate({-1.85F, 0, 0}) * rotate_z(-35) *
                         translate({-0.25F, 0, 0.42F * side}) * rotate_y(55 * side) *
                         scale({0.62F, 0.09F, 0.28F});
    const Matrix eye = translate({1.38F, 0.2F, 0.52F * side});
    parts.push_back({blob(fewer, flipper), fin});
    parts.push_back({blob(fewer, fluke), fin});
    parts.push_back({blob(fewer, eye * rotate_y(25 * side) * scale({0.2F, 0.19F, 0.12F})), ink});
    parts.push_back(
        {blob(6, eye * translate({0.08F, 0.07F, 0.09F * side}) * scale(0.055F)), white});
  }
  return parts;
}

static Geometry swollen(Geometry shape, float amount) {
  for (std::size_t i = 0; i < shape.positions.size(); ++i)
    shape.positions[i] = shape.positions[i] + shape.normals[i] * amount;
  return shape;
}

/// Rounds a level from 0 to 1 to one of several bands. With a softness of 1 it stays as it is.
static float banded(float level, int bands, float softness) {
  const auto count = static_cast<float>(bands);
  const float band = std::min(std::floor(level * count), count - 1);
  return mix(band / (count - 1), level, softness);
}

Animation make() {
  return [=](Canvas& canvas, float frame) {
    Controls& controls = canvas.controls();
    const int bands = controls.integer("bands", 3, {2, 8}, "The steps in the ramp");
    const float softness = controls.number("softness", 0, {0, 1}, "Smooths the steps away");
    const Vec3 light =
        controls.direction("light", {-0.4F, -1.6F, -1.6F}, "The way the red light travels");
    const float rim = controls.number("rim", 0.55F, {0, 1}, "How much of the green light shows");
    const float outline = controls.number("outline", 0.04F, {0, 0.15F}, "How far the hull swells");
    const int segments = controls.integer("segments", 40, {8, 64}, "How finely the body is cut");
    const Camera camera = controls.orbit(
        {.eye = {-0.1F, 0.9F, 9}, .target = {-0.1F, -0.1F, 0}, .fov = 35, .near = 1});

    // The TEV doubles the ramp, so that it can brighten the paint as well as darken it.
    const Texture shades(paint(128, 32,
                               [&](Vec2 uv) {
                                 const Color shade = mix(rgb(0x303058), rgb(0x8C8478),
                                                         banded(uv.x, bands, softness));
                                 return uv.y > 1 - rim ? shade + rgb(0x083830) : shade;
                               }),
                         {.sampling = {.filter = Filter::nearest}});
    const std::vector<Part> parts = porpoise(segments);
    const Matrix pose =
        rotate_x(20) * rotate_y(-30 + 25 * sine(frame)) * rotate_z(10 + 8 * sine(2 * frame));
    canvas.add_light(DirectionalLight{light, {1, 0, 0}});
    canvas.add_light(DirectionalLight{{-0.3F, 1, 0.4F}, {0, 1, 0}});

    canvas.set_viewport({214, 0, 640, 480});
    canvas.clear(sea);
    canvas.set_camera(camera);
    for (const Part& part : parts) {
      const Stage look_up{.texture = shades,
                          .coords = TexGen::lit_color(),
                          .konst = part.paint,
                          .color = (tev::tex * tev::konst).doubled()};
      const bool marking = part.paint == ink || part.paint == white;
      canvas.draw(
          part.shape,
          marking ? Material{.diffuse = part.paint, .lit = false} : Material{.stages = {look_up}},
          pose);
      if (marking || outline == 0) continue;
      canvas.draw(swollen(part.shape, outline),
                  {.diffuse = ink, .lit = false, .faces = Faces::back}, pose);
    }
    caption(canvas, "RAMP TIMES PAINT");

    enter_panel(canvas, 0, 3, 2);
    canvas.clear(rgb(0x384058));
    for (const Part& part : parts) canvas.draw(part.shape, {}, pose);
    caption(canvas, "LIT COLOUR");

    enter_panel(canvas, 3, 3, 2);
    fill_viewport(canvas, {.diffuse = rgb(0x202838)});
    overlay(canvas, rectangle({36, 36, 196, 196}),
            {.stages = {{.texture = shades, .color = tev::tex.doubled()}}});
    canvas.draw_text("S = RED >", {36, 14}, {.color = rgb(0xFF6050)});
    canvas.draw_text("T\n=\nG\nR\nE\nE\nN\nv", {14, 38}, {.color = rgb(0x50E060)});
    caption(canvas, "RAMP");

    const float facing = std::max(0.0F, -normalize(light).y);
    controls.explain(lesson);
    controls.formula("(s, t) = (red, green) = (N·L of the main light, N·L of the rim light)");
    controls.formula("pixel = paint × ramp(s, t)");
    controls.formula("facing up: s = {}, which is in band {} of {}", facing,
                     std::min(bands, 1 + static_cast<int>(facing * static_cast<float>(bands))),
                     bands);
  };
}

}  // namespace vaquita::roms::toon
