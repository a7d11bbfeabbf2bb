// Scenes whose cost is in their pixels. They blend, so that no layer can be left unshaded.
#include "base/names.hpp"

#include "bench/scenes.hpp"

namespace vaquita::bench {
namespace {

constexpr int layers = 4;

void draw_layer(Canvas& canvas, Material material, int layer, int frame) {
  static const Geometry square = shapes::square();
  material.blend = blend::alpha;
  canvas.set_camera(flat_camera);
  canvas.draw(square, material, rotate_z(static_cast<float>(20 * layer + frame)) * scale(1.42F));
}

Scene layered(std::string name, const Material& material, const Target& target = Scene{}.target) {
  const auto draw = [material](Canvas& canvas, int frame) {
    for (int layer = 0; layer < layers; ++layer) draw_layer(canvas, material, layer, frame);
  };
  return {std::move(name), "pixel", layers * screen_pixels, draw, target};
}

Material sixteen_stages(const Texture& texture) {
  Material material;
  for (int stage = 0; stage < 16; ++stage) {
    material.stages.push_back({.texture = texture,
                               .coords = TexGen::uv(scale(1 + static_cast<float>(stage % 8) / 8)),
                               .konst = grey(0.6F),
                               .color = (tev::prev + tev::tex * tev::konst).halved(),
                               .alpha = mix(tev::prev, tev::tex, tev::konst)});
  }
  return material;
}

Scene rewritten_texture() {
  const std::array images{pattern(512), pattern(512, 90)};
  return {"texture-rewritten", "texel", 512 * 512,
          [images, texture = Texture(images[0])](Canvas& canvas, int frame) mutable {
            texture.update(images[frame % 2]);
            draw_layer(canvas, {.texture = texture}, 0, frame);
          }};
}

}  // namespace

std::vector<Scene> fill_scenes() {
  const Image image = pattern(256);
  const Texture texture(image);
  const Material textured{.texture = texture};
  const TexGen far_away = TexGen::uv(scale({5, 3, 1}));
  const Texture large(pattern(1024), {.mipmaps = true});

  std::vector<Scene> scenes{
      layered("flat", {.diffuse = grey(0.7F).with_alpha(0.5F)}),
      layered("16-textured-stages", sixteen_stages(texture)),
      layered("indirect", {.stages = {{.texture = texture,
                                       .warp = Warp{Texture(pattern(64)), {}, {0.1F, 0.1F}},
                                       .color = tev::tex,
                                       .alpha = tev::tex}}}),
      layered("1024-minified",
              {.texture = large.sampled({.mip = MipFilter::none}), .coords = far_away}),
      layered("1024-trilinear", {.texture = large, .coords = far_away}),
      layered("1024-anisotropic", {.texture = large.sampled({.anisotropy = Anisotropy::x4}),
                                   .coords = TexGen::uv(scale({1, 6, 1}))}),
      layered("alpha-test", {.texture = texture, .alpha_test = {Compare::greater}}),
      layered("z16", textured, {.format = PixelFormat::rgb565_z16}),
      layered("rgba6-dither", textured, {.format = PixelFormat::rgba6_z24}),
      layered("antialiased", textured, {.antialias = true}),
      rewritten_texture(),
  };
  for (u32 code = 0; code < 16; ++code) {
    const auto format = static_cast<TextureFormat>(code);
    if (name_of(format).empty()) continue;
    scenes.push_back(layered("format-" + std::string(name_of(format)),
                             {.texture = Texture(image, {.format = format})}));
  }
  return scenes;
}

}  // namespace vaquita::bench
