// The three ways to wrap, two ways to filter, and a reflection.
//
// Above, coordinates run past the edges of one texture. Below left, the nearest texel is blocky
// close by and breaks into moire far off; beside it, bilinear filtering smooths the first fault and
// mipmaps the second. The ring has no texture coordinates of its own: the transform unit makes them
// from its normals, and they look up a picture of a mirror ball.
#include "support/common.hpp"

namespace vaquita::roms::texturing {

/// A sunset, lopsided so that a mirror image shows.
static Color postcard(Vec2 uv) {
  const Color sky = mix(rgb(0x3858B0), rgb(0xFF9060), uv.y * 1.2F);
  const Color sunny = mix(rgb(0xFFF0A0), sky, ramp(0.3F, 0.34F, radius_of(uv + Vec2{0.2F, 0.14F})));
  return mix(sunny, rgb(0x184858),
             ramp(0, 0.03F, uv.y - 0.85F + 0.35F * uv.x - 0.05F * sine(600 * uv.x)));
}

static Color spot(Vec2 uv) {
  return mix(rgb(0x185878), rgb(0x70C8C0), ramp(0.55F, 0.85F, radius_of(uv)));
}

static Color mirror_ball(Vec2 uv) {
  const Vec3 normal = ball_normal(uv);
  const Vec3 ray = normal * (2 * normal.z) - Vec3{0, 0, 1};
  const Color sky = mix(rgb(0xFFF0D8), rgb(0x2868D0), ramp(-0.2F, 0.7F, ray.y));
  const Color land = mix(rgb(0x281810), rgb(0xD89048), ramp(0, -0.9F, ray.y));
  const float sun = ramp(0.9F, 0.97F, dot(ray, normalize({-1, 1.2F, 0.8F})));
  return mix(land, sky, ramp(-0.03F, 0.03F, ray.y + 0.06F * sine(500 * ray.x))) + grey(sun);
}

Animation make() {
  const Texture card(paint(64, 64, postcard), {.format = TextureFormat::rgb565});
  const Texture tiles(paint(8, 8, spot), {.format = TextureFormat::rgb565, .mipmaps = true});
  const Material chrome{.texture = Texture(paint(128, 128, mirror_ball)),
                        .coords = TexGen::sphere_map()};
  const Mesh ground(transformed(shapes::plane(), scale(60)));
  const Mesh ring(shapes::torus(0.45F));
  const Captions captions;

  return [=](Canvas& canvas, float frame) {
    const Matrix spread = translate({0.5F, 0.5F, 0}) * rotate_z(10 * sine(frame)) *
                          scale({3, 3.4F, 1}) * translate({-0.5F, -0.5F, 0});
    for (int panel = 0; panel < 3; ++panel) {
      enter_panel(canvas, panel, 3, 2);
      const Wrap wrap = std::array{Wrap::repeat, Wrap::clamp, Wrap::mirror}[panel];
      fill_viewport(canvas,
                    {.texture = card.sampled({.wrap = wrap}), .coords = TexGen::uv(spread)});
      captions.write(canvas, std::array{"REPEAT", "CLAMP", "MIRROR"}[panel]);
    }
    for (const bool smooth : {false, true}) {
      enter_panel(canvas, smooth ? 4 : 3, 3, 2);
      canvas.set_camera({.eye = {0, 1, 0}, .target = orbit(20 + frame / 8, 3, 0), .fov = 50});
      const Sampling crude{.filter = Filter::nearest, .mip = MipFilter::none};
      canvas.draw(ground, {.texture = smooth ? tiles : tiles.sampled(crude),
                           .coords = TexGen::uv(scale(240))});
      captions.write(canvas, smooth ? "TRILINEAR" : "NEAREST");
    }
    enter_panel(canvas, 5, 3, 2);
    canvas.set_camera({.eye = {0, 0, 4.8F}});
    canvas.draw(ring, chrome, rotate_y(30 + frame) * rotate_x(55));
    captions.write(canvas, "SPHERE MAP");
  };
}

}  // namespace vaquita::roms::texturing
