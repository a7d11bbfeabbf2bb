// A mesh, a texture and a light.
//
// The cube's vertices and texels are written to memory once, in frame 0; after that a draw sends
// only indices. Look at how each face keeps one shade: GX lights vertices, not pixels, and a face's
// four have the same normal. The one TEV stage multiplies that shade by the texel.
#include "support/common.hpp"

namespace vaquita::roms::cube {

static Color tile(Vec2 uv) {
  const float x = std::abs(2 * uv.x - 1);
  const float y = std::abs(2 * uv.y - 1);
  const float rings = sine(900 * radius_of(uv) + 400 * x * y);
  const Color glaze = mix(rgb(0x1560A8), rgb(0x58D0E0), ramp(-0.2F, 0.2F, rings));
  const Color inlaid = mix(rgb(0xFFC850), glaze, ramp(0.3F, 0.32F, x + y));
  return mix(inlaid, rgb(0xFFF4E0), ramp(0.86F, 0.88F, std::max(x, y)));
}

Animation make() {
  const Mesh box(shapes::cube());
  const Material tiled{.texture = Texture(paint(256, 256, tile), {.mipmaps = true})};

  return [=](Canvas& canvas, float frame) {
    canvas.set_camera({.eye = {0, 2.4F, 4.6F}});
    canvas.set_ambient(rgb(0x404858));
    canvas.add_light(DirectionalLight{.direction = {2, -3, -2}, .color = rgb(0xFFF0D8)});
    canvas.draw(box, tiled, rotate_y(35 + frame) * rotate_x(frame / 3));
  };
}

}  // namespace vaquita::roms::cube
