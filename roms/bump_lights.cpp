// Bump mapping under a red, a blue and a white light, on a floor and a wall of one quad each.
//
// Above, every pixel finds its own direction to the light and takes its dot product with a normal
// map; support/dot3.cpp builds that from a projective texgen and six TEV stages. Below left, the
// direction is normalised at the four corners only, and shrinks between them: a light that comes
// close to the wall goes dark. Below right is GX's own emboss mapping, which subtracts a height map
// from a copy shifted towards the light. Each light adds one pass.
#include "support/dot3.hpp"

namespace vaquita::roms::bump_lights {

enum class Method { per_pixel, per_vertex, emboss };

constexpr float reach = 3;

static Color masonry_normal(Vec2 uv) {
  const auto drop = [&](Vec2 step) {
    return 4 * (masonry_height(uv - step) - masonry_height(uv + step));
  };
  return pack_vector(normalize({drop({1 / 256.0F, 0}), drop({0, 1 / 256.0F}), 1}));
}

class Corner {
 public:
  void draw(Canvas& canvas, Method method, const std::vector<Spark>& lamps) const {
    for (const Geometry& quad : quads_) {
      canvas.draw(quad,
                  {.diffuse = grey(0.09F), .lit = false, .texture = stone_, .coords = tiled_});
      for (const Spark& lamp : lamps) add_pass(canvas, quad, method, lamp);
    }
  }

 private:
  void add_pass(Canvas& canvas, Geometry quad, Method method, const Spark& lamp) const {
    using namespace tev;
    const Matrix frame =
        Matrix::from_axes(quad.tangents[0], quad.binormals[0], quad.normals[0], lamp.position);
    const Matrix to_lamp = scale(-1 / reach) * frame.inverse();
    Material pass{.lit = false, .blend = blend::add};
    if (method == Method::per_pixel) {
      pass.stages = dot3_.per_pixel(to_lamp, normals_, tiled_);
    } else if (method == Method::per_vertex) {
      for (const Vec3 corner : quad.positions)
        quad.colors.push_back(pack_vector(normalize(to_lamp.point(corner))));
      pass.stages = Dot3::per_vertex(normals_, tiled_);
    } else {
      canvas.clear_lights();
      const u32 light = canvas.add_light(PointLight{lamp.position});
      pass.stages = {{.texture = heights_,
                      .coords = tiled_,
                      .konst = grey(0.2F),
                      .color = (konst + tex).unclamped()},
                     {.texture = heights_,
                      .coords = tiled_.embossed(light, 0.012F),
                      .color = (prev - tex).doubled()}};
    }
    dot3_.attenuate(pass.stages, to_lamp);
    pass.stages.push_back({.texture = stone_, .coords = tiled_, .color = prev * tex});
    pass.stages.push_back({.konst = lamp.color, .color = (prev * konst).doubled()});
    canvas.draw(quad, pass);
  }

  std::array<Geometry, 2> quads_{
      with_tangents(transformed(shapes::plane(), translate({0, 0, 3}) * scale({6, 1, 3}))),
      with_tangents(transformed(shapes::square(), translate({0, 3, 0}) * scale({6, 3, 1})))};
  TexGen tiled_ = TexGen::uv(scale({5, 2.5F, 1}));
  Texture stone_{paint(256, 256, masonry_color), {.format = TextureFormat::cmpr, .mipmaps = true}};
  Texture normals_{paint(256, 256, masonry_normal), {.mipmaps = true}};
  Texture heights_{paint(256, 256, [](Vec2 uv) { return grey(masonry_height(uv)); }),
                   {.format = TextureFormat::i8, .mipmaps = true}};
  Dot3 dot3_;
};

Animation make() {
  return [corner = Corner(), glows = Glows(), captions = Captions()](Canvas& canvas, float frame) {
    const std::vector<Spark> lamps{
        {Vec3{-2.7F, 1.3F, 0.7F} + Vec3{sine(frame), 0.6F * cosine(frame), 0}, 0.25F,
         rgb(0xB82818)},
        {Vec3{2.8F, 1.3F, 0.7F} + Vec3{-sine(frame * 1.3F), 0.5F * cosine(frame * 0.8F), 0}, 0.25F,
         rgb(0x2050D8)},
        {Vec3{0, 0, 0.9F} + orbit(frame * 0.9F, 0.6F, 0.55F), 0.25F, grey(0.5F)}};
    for (const int panel : {0, 1, 2}) {
      if (panel == 0) canvas.set_viewport({0, 0, 640, 298});
      if (panel > 0) enter_panel(canvas, panel - 1, 2, 1, {0, 300, 640, 480});
      canvas.set_camera({.eye = {0, 2.6F, 6}, .target = {0, 0.7F, 0.6F}, .fov = 38});
      corner.draw(canvas, static_cast<Method>(panel), lamps);
      glows.draw(canvas, lamps);
      captions.write(canvas,
                     std::array{"DOT3 PER PIXEL", "LIGHT VECTOR PER VERTEX", "EMBOSS"}[panel]);
    }
  };
}

}  // namespace vaquita::roms::bump_lights
