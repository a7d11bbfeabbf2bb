// Lights as Doom 3 has them, on walls of two triangles each: an omni light (blue), a spot light
// with a patterned gobo (gold), and a fake spot, whose beam does not spread (green).
#include "support/common.hpp"

namespace vaquita::roms::volume_lights {

const Explanation lesson{
    .idea =
        "No hardware light is on. Each light is a box or a pyramid, and two texgen matrices carry "
        "world positions into it: one across it, to a 2D pattern (the gobo), and one along it, to "
        "a 1D falloff. A first pass draws the lightmap, and each light adds a pass.",
    .to_try = {"Change the gold spot's angle, turn and reach, and watch its matrices below.",
               "Switch off the divide by q. The beam stops spreading, as the green one does.",
               "Switch off the falloff. Each light now goes on for ever, and the blue one becomes "
               "a tube."},
    .unit =
        "The transform unit (XF) makes s, t and q from each position (texgen). The texture unit "
        "divides by q at each pixel."};

struct Volume {
  Camera shape;  ///< The light fills this camera's view, from its near plane to its far one.
  Texture gobo;
  Texture falloff;
  Color color;
};

static Texture mask(int width, int height, const std::function<float(Vec2)>& level) {
  return Texture(paint(width, height, [&](Vec2 uv) { return grey(level(uv)); }),
                 {.format = TextureFormat::i8, .sampling = {.wrap = Wrap::clamp}});
}

static float rose_window(Vec2 uv) {
  const float r = radius_of(uv);
  float panes = ramp(0.22F, 0.18F, r);
  for (int petal = 0; petal < 8; ++petal) {
    const Vec3 centre = orbit(45 * static_cast<float>(petal), 0.3F, 0);
    panes += ramp(0.22F, 0.18F, radius_of(uv + Vec2{centre.x, centre.z}));
  }
  return (0.15F + 0.85F * panes) * ramp(0.97F, 0.85F, r);
}

static float louvre(Vec2 uv) {
  return ramp(0.95F, 0.7F, radius_of(uv)) * ramp(-0.7F, 0.1F, sine(2160 * uv.y));
}

/// Soot in the corners of each wall.
static float lightmap(Vec2 uv) {
  return 0.25F + 0.75F * ramp(-0.1F, 0.3F, std::min(uv.x, 1 - uv.x)) *
                     ramp(-0.1F, 0.3F, std::min(uv.y, 1 - uv.y));
}

/// Gives an s that runs from 0 at the light's near plane to 1 at its far one.
static Matrix along(const Camera& shape) {
  return scale({-1 / (shape.far - shape.near), 0, 0}) * rotate_y(90) *
         translate({0, 0, shape.near}) * shape.view();
}

static void explain(Controls& controls, const Camera& spot) {
  const auto show_row = [&](const char* name, const std::array<float, 4>& row) {
    controls.formula("{} = {} · P + {}", name, Vec3{row[0], row[1], row[2]},
                     std::round(100 * row[3]) / 100);
  };
  const Matrix across = TexGen::projector(spot).matrix;
  controls.explain(lesson);
  controls.formula("light = gobo(s / q, t / q) × falloff(r)");
  show_row("s", across.rows[0]);
  show_row("t", across.rows[1]);
  show_row("q", across.rows[2]);
  show_row("r", along(spot).rows[0]);
}

static Material light_pass(Material surface, const Volume& volume) {
  using namespace tev;
  const Camera& shape = volume.shape;
  surface.diffuse = volume.color;
  surface.stages = {
      {.texture = volume.gobo, .coords = TexGen::projector(shape), .color = prev * tex},
      {.texture = volume.falloff,
       .coords = TexGen::planar(along(shape)),
       .color = (prev * tex).doubled()}};
  surface.blend = blend::add;
  return surface;
}

Animation make() {
  // A cube turned inside out, and two more to stand in it.
  Geometry walls = transformed(shapes::cube(), translate({0, 2.5F, 0}) * scale({4, 2.5F, 4}));
  std::reverse(walls.indices.begin(), walls.indices.end());
  Geometry all = merged(
      {walls,
       transformed(shapes::cube(), translate({-1.6F, 0.6F, -1.2F}) * rotate_y(25) * scale(0.6F)),
       transformed(shapes::cube(), translate({3.3F, 2.5F, -3.3F}) * scale({0.7F, 2.5F, 0.7F}))});
  all.uvs2 = all.uvs;
  for (std::size_t i = 0; i < all.uvs.size(); ++i) {
    const Vec3 p = all.positions[i] * 0.4F;
    all.uvs[i] = all.normals[i].y != 0 ? Vec2{p.x, p.z}
                                       : Vec2{dot(p, cross({0, 1, 0}, all.normals[i])), -p.y};
  }
  const Mesh room(all);
  const Material stone{.texture = Texture(paint(256, 256, masonry_color),
                                          {.format = TextureFormat::cmpr, .mipmaps = true})};
  Material baked = stone;
  baked.diffuse = rgb(0x585060);
  baked.stages = {
      {.texture = mask(32, 32, lightmap), .coords = TexGen::uv2(), .color = tev::prev * tev::tex}};

  const Texture blob = mask(64, 64, [](Vec2 uv) { return ramp(0.97F, 0, radius_of(uv)); });
  const Texture hump = mask(64, 1, [](Vec2 uv) { return ramp(0.97F, 0, std::abs(2 * uv.x - 1)); });
  const Texture beam =
      mask(64, 1, [](Vec2 uv) { return ramp(0.01F, 0.05F, uv.x) * ramp(0.98F, 0.3F, uv.x); });
  const Texture rose = mask(128, 128, rose_window);
  const Texture slats = mask(128, 128, louvre);
  const Texture even = mask(1, 1, [](Vec2) { return 0.6F; });
  const Glows glows;

  return [=](Canvas& canvas, float frame) {
    constexpr auto box = ProjectionKind::orthographic;
    Controls& controls = canvas.controls();
    const float angle =
        controls.number("spot-angle", 50, {10, 120}, "Scales the gold spot's s and t");
    const float turn = controls.number("spot-turn", 0, {-22.5F, 22.5F}, "Rotates them, in degrees");
    const float aim = controls.number("spot-aim", 0.6F, {-5, 5}, "Where on the far wall it points");
    const float reach = controls.number("spot-reach", 11, {3, 30}, "Where its falloff ends");
    const bool divide = controls.toggle("divide", true, "Divide its s and t by q");
    const float radius = controls.number("omni-radius", 2.8F, {1, 8}, "Half the blue light's box");
    const bool fade = controls.toggle("falloff", true, "Multiply by the 1D texture");
    const bool baked_light = controls.toggle("lightmap", true, "Start from the room's baked light");

    const Vec3 omni = Vec3{-1.9F, 0, -1.2F} + orbit(frame - 60, 1.4F, 1.1F);
    const Vec3 spot{-1, 3.6F, 1};
    const Vec3 fake{2.2F, 3.7F, -0.2F};
    const std::array<Volume, 3> volumes{{
        {{.eye = omni,
          .target = omni + Vec3{0, 0, 1},
          .projection = box,
          .height = 2 * radius,
          .near = -radius,
          .far = radius},
         blob,
         fade ? hump : even,
         rgb(0x3878FF)},
        {{.eye = spot,
          .target = {aim + 2 * sine(frame * 0.6F), 1.9F, -4},
          .up = rotate_z(turn + frame / 2).column(1),
          .projection = divide ? ProjectionKind::perspective : box,
          .fov = angle,
          .height = 2 * sine(angle / 2) / cosine(angle / 2),
          .far = reach},
         rose,
         fade ? beam : even,
         rgb(0xFFB860)},
        {{.eye = fake,
          .target = Vec3{2, 0, -0.4F} + orbit(frame, 0.4F, 0),
          .up = orbit(frame / 2 + 30, 1, 0),
          .projection = box,
          .height = 3,
          .far = 7},
         slats,
         fade ? beam : even,
         rgb(0x50D878)},
    }};

    explain(controls, volumes[1].shape);
    canvas.set_camera(
        controls.orbit({.eye = {0.3F, 2.6F, 6.4F}, .target = {0, 1.7F, 0}, .fov = 50}));
    canvas.draw(room, baked_light ? baked : Material{.diffuse = black});
    std::vector<Spark> sparks;
    for (const Volume& volume : volumes) {
      canvas.draw(room, light_pass(stone, volume));
      sparks.push_back({volume.shape.eye, 0.3F, volume.color + grey(0.4F)});
    }
    glows.draw(canvas, sparks);
  };
}

}  // namespace vaquita::roms::volume_lights
