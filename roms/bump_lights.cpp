// Bump mapping under a red, a blue and a white light, on a floor and a wall of one quad each.
//
// The upper panel takes a dot product at each pixel, which support/dot3.cpp builds from a
// projective texgen and six TEV stages. Below left, the direction to the light is normalised at the
// vertices only. Below right is GX's own emboss mapping, which subtracts a height map from a copy
// shifted towards the light. Each light adds one pass, scissored to where it can reach.
#include "support/dot3.hpp"
#include "support/rebuilt.hpp"

namespace vaquita::roms::bump_lights {

const Explanation lesson{
    .idea =
        "Each pixel takes the dot product of a normal from a texture with L, the direction to the "
        "light. Blended between vertices, L shrinks, and the light dims. Other GPUs look its unit "
        "vector up in a cube map. GX has none, but a light is always above the surface, so one "
        "face will do: the divide by q turns L into two slopes, which index a flat normalisation "
        "map.",
    .to_try = {"Switch the normalisation map off, and bring the lamps close to the wall. Then add "
               "cells until the light returns.",
               "Flatten the bumps. What is left is N·L for each pixel."},
    .unit =
        "Texgen in the transform unit (XF) gives L. The TEV has no dot product, so it spends two "
        "stages on each axis."};

enum class Method { per_pixel, per_vertex, emboss };

constexpr int map_size = 256;

/// How far the wall drops across each texel, along u and along v.
static std::vector<Vec2> masonry_drops() {
  std::vector<Vec2> drops;
  const auto centre = [](int texel) { return (static_cast<float>(texel) + 0.5F) / map_size; };
  for (int texel = 0; texel < map_size * map_size; ++texel) {
    const Vec2 uv{centre(texel % map_size), centre(texel / map_size)};
    const auto drop = [&](Vec2 step) {
      return masonry_height(uv - step) - masonry_height(uv + step);
    };
    drops.push_back({drop({1.0F / map_size, 0}), drop({0, 1.0F / map_size})});
  }
  return drops;
}

static Texture normal_map(const std::vector<Vec2>& drops, float bumps) {
  Image image(map_size, map_size);
  std::ranges::transform(drops, image.pixels.begin(), [&](Vec2 drop) {
    return pack_vector(normalize({4 * bumps * drop.x, 4 * bumps * drop.y, 1})).to_rgba8();
  });
  return Texture(image, {.mipmaps = true});
}

static std::array<Geometry, 2> floor_and_wall(int cells) {
  return {
      with_tangents(transformed(shapes::plane(cells), translate({0, 0, 3}) * scale({6, 1, 3}))),
      with_tangents(transformed(shapes::square(cells), translate({0, 3, 0}) * scale({6, 3, 1})))};
}

/// The pixels round the part of a quad that lies within `reach` of a lamp, along each of the
/// world's axes.
static Rect pixels_in_reach(const Canvas& canvas, const Geometry& quad, Vec3 lamp, float reach) {
  const Rect view = canvas.viewport();
  const auto width = static_cast<float>(view.width());
  const auto height = static_cast<float>(view.height());
  const Matrix to_view = TexGen::projector(canvas.camera(), width / height).matrix;
  Vec2 least{1, 1};
  Vec2 most{0, 0};
  for (const Vec3 vertex : quad.positions) {
    const Vec3 stq = to_view.point({std::clamp(vertex.x, lamp.x - reach, lamp.x + reach),
                                    std::clamp(vertex.y, lamp.y - reach, lamp.y + reach),
                                    std::clamp(vertex.z, lamp.z - reach, lamp.z + reach)});
    if (stq.z <= canvas.camera().near) return view;
    const Vec2 place{std::clamp(stq.x / stq.z, 0.0F, 1.0F), std::clamp(stq.y / stq.z, 0.0F, 1.0F)};
    least = {std::min(least.x, place.x), std::min(least.y, place.y)};
    most = {std::max(most.x, place.x), std::max(most.y, place.y)};
  }
  return view.intersect({view.left + static_cast<int>(least.x * width),
                         view.top + static_cast<int>(least.y * height),
                         view.left + static_cast<int>(most.x * width) + 1,
                         view.top + static_cast<int>(most.y * height) + 1});
}

struct Settings {
  float bumps = 1;
  float reach = 1;
  int cells = 1;
  bool painted = true;
};

class Corner {
 public:
  void draw(Canvas& canvas, Method method, const std::vector<Spark>& lamps,
            const Settings& settings) const {
    for (const Geometry& quad : quads_(settings.cells)) {
      canvas.draw(quad,
                  {.diffuse = grey(0.09F), .lit = false, .texture = stone_, .coords = tiled_});
      for (const Spark& lamp : lamps) add_pass(canvas, quad, method, lamp, settings);
    }
  }

 private:
  void add_pass(Canvas& canvas, Geometry quad, Method method, const Spark& lamp,
                const Settings& settings) const {
    using namespace tev;
    const Matrix frame =
        Matrix::from_axes(quad.tangents[0], quad.binormals[0], quad.normals[0], lamp.position);
    const Matrix to_lamp = scale(-1 / settings.reach) * frame.inverse();
    Material pass{.lit = false, .blend = blend::add};
    if (method == Method::per_pixel) {
      pass.stages = dot3_.per_pixel(to_lamp, normals_(settings.bumps), tiled_);
    } else if (method == Method::per_vertex) {
      for (const Vec3 corner : quad.positions)
        quad.colors.push_back(pack_vector(normalize(to_lamp.point(corner))));
      pass.stages = Dot3::per_vertex(normals_(settings.bumps), tiled_);
    } else {
      canvas.clear_lights();
      const u32 light = canvas.add_light(PointLight{lamp.position});
      pass.stages = {{.texture = heights_,
                      .coords = tiled_,
                      .konst = grey(0.2F),
                      .color = (konst + tex).unclamped()},
                     {.texture = heights_,
                      .coords = tiled_.embossed(light, 0.012F * std::max(settings.bumps, 0.01F)),
                      .color = (prev - tex).doubled()}};
    }
    dot3_.attenuate(pass.stages, to_lamp);
    if (settings.painted)
      pass.stages.push_back({.texture = stone_, .coords = tiled_, .color = prev * tex});
    pass.stages.push_back({.konst = lamp.color, .color = (prev * konst).doubled()});
    canvas.set_scissor(pixels_in_reach(canvas, quad, lamp.position, settings.reach));
    canvas.draw(quad, pass);
    canvas.set_scissor(canvas.viewport());
  }

  Rebuilt<std::array<Geometry, 2>, int> quads_{floor_and_wall};
  TexGen tiled_ = TexGen::uv(scale({5, 2.5F, 1}));
  Texture stone_{paint(256, 256, masonry_color), {.format = TextureFormat::cmpr, .mipmaps = true}};
  Rebuilt<Texture, float> normals_{
      [drops = masonry_drops()](float bumps) { return normal_map(drops, bumps); }};
  Texture heights_{paint(256, 256, [](Vec2 uv) { return grey(masonry_height(uv)); }),
                   {.format = TextureFormat::i8, .mipmaps = true}};
  Dot3 dot3_;
};

/// Works out how long L is on the wall just behind a lamp, if it is blended from the corners of a
/// cell that is centred there.
static void explain(Controls& controls, float distance, int cells, bool normalized) {
  const Vec3 corner{6 / static_cast<float>(cells), 3 / static_cast<float>(cells), distance};
  controls.explain(lesson);
  controls.formula("light = N·L, where L = {}",
                   normalized ? "map(x / z, y / z)" : "a blend of unit vectors");
  controls.formula("length of L behind a lamp: 1 by the map, {} / {} = {} by blending", distance,
                   length(corner), distance / length(corner));
}

Animation make() {
  return [corner = Corner(), glows = Glows()](Canvas& canvas, float frame) {
    Controls& controls = canvas.controls();
    const bool normalized = controls.toggle("normalisation-map", true,
                                            "Give L unit length at each pixel of the upper panel");
    const float distance = controls.number("lamp-distance", 0.7F, {0.1F, 2.5F},
                                           "From the wall to the red and blue lamps");
    const Settings settings{
        controls.number("bumps", 1, {0, 4}, "How deep the relief is"),
        controls.number("reach", 3, {1, 8}, "Where each lamp has faded to nothing"),
        controls.integer("cells", 1, {1, 12}, "Along each side of the wall and the floor"),
        controls.toggle("paint", true, "Multiply the light by the stone's colour")};
    const Camera camera =
        controls.orbit({.eye = {0, 2.6F, 6}, .target = {0, 0.7F, 0.6F}, .fov = 38});
    explain(controls, distance, settings.cells, normalized);

    const std::vector<Spark> lamps{
        {Vec3{-2.7F, 1.3F, distance} + Vec3{sine(frame), 0.6F * cosine(frame), 0}, 0.25F,
         rgb(0xB82818)},
        {Vec3{2.8F, 1.3F, distance} + Vec3{-sine(frame * 1.3F), 0.5F * cosine(frame * 0.8F), 0},
         0.25F, rgb(0x2050D8)},
        {Vec3{0, 0, 0.9F} + orbit(frame * 0.9F, 0.6F, 0.55F), 0.25F, grey(0.5F)}};
    for (const int panel : {0, 1, 2}) {
      if (panel == 0) canvas.set_viewport({0, 0, 640, 298});
      if (panel > 0) enter_panel(canvas, panel - 1, 2, 1, {0, 300, 640, 480});
      const int method = panel == 0 && !normalized ? 1 : panel;
      canvas.set_camera(camera);
      corner.draw(canvas, static_cast<Method>(method), lamps, settings);
      glows.draw(canvas, lamps);
      caption(canvas, std::array{"DOT3 PER PIXEL", "LIGHT VECTOR PER VERTEX", "EMBOSS"}[method]);
    }
  };
}

}  // namespace vaquita::roms::bump_lights
