// A mesh, a texture and a light.
#include "support/common.hpp"

namespace vaquita::roms::cube {

const Explanation lesson{
    .idea =
        "The cube's vertices and texels are written to memory once, and after that a draw "
        "sends only indices. GX lights vertices, not pixels. A face's four have the same "
        "normal, so each face keeps one shade, which is multiplied by the texel.",
    .to_try = {"Switch the texture off to see the shades alone, and then turn the light.",
               "Draw the back faces, and you look into the cube: culling goes by winding."},
    .unit =
        "The transform unit (XF) lights each vertex. One stage of the texture environment "
        "(TEV) multiplies that by the texel."};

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
  const Texture tiles(paint(256, 256, tile), {.mipmaps = true});

  return [=](Canvas& canvas, float frame) {
    Controls& controls = canvas.controls();
    const Color ambient =
        rgb(0x404858) * controls.number("ambient", 1, {0, 3}, "Light from all sides");
    const Vec3 light = controls.direction("light", {2, -3, -2}, "The way that the light travels");
    const Color lamp = controls.color("light-color", rgb(0xFFF0D8), "The colour of the light");
    Material tiled{.coords = TexGen::uv(scale(
                       controls.number("repeats", 1, {0.25F, 8, true}, "Tiles across a face"))),
                   .faces = controls.choice("faces", Faces::front, {"front", "back", "both"},
                                            "The sides that are drawn")};
    if (controls.toggle("texture", true, "Multiply the shade by a texel")) tiled.texture = tiles;

    canvas.set_camera(controls.orbit({.eye = {0, 2.4F, 4.6F}}));
    canvas.set_ambient(ambient);
    canvas.add_light(DirectionalLight{light, lamp});
    canvas.draw(box, tiled, rotate_y(35 + frame) * rotate_x(frame / 3));

    const float facing = std::max(0.0F, -normalize(light).y);
    controls.explain(lesson);
    controls.formula("pixel = texel × (ambient + light × N·L)");
    controls.formula("facing up: {} + {} × {} = {}", ambient, lamp, facing,
                     ambient + lamp * facing);
  };
}

}  // namespace vaquita::roms::cube
