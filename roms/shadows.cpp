// A shadow map: the depth that the light sees, compared with each pixel's own.
#include "support/common.hpp"

namespace vaquita::roms::shadows {

const Explanation lesson{
    .idea =
        "The scene is first drawn from the light, and its depth is copied to a texture: the small "
        "picture, in which nearer is darker. Each pixel then looks itself up in that map. If it is "
        "farther from the light than the map says, something is in the way. Every object is drawn "
        "twice more, once for its pixels in shadow and once for the rest.",
    .to_try = {"Take the bias down to 0, and surfaces shadow themselves in stripes. Those that the "
               "light only grazes are the first to.",
               "Raise it, and the shadows come away from the feet of the columns.",
               "Shrink the map, or widen what it covers, until its texels show.",
               "Narrow what it covers. The shadows sharpen, but stop at its edge."},
    .unit =
        "The copy unit turns depth into a texture. GX has no shadow sampler, so a texgen looks up "
        "the pixel's own depth in a ramp, a TEV stage compares the two as 16-bit colours, and the "
        "alpha test discards the pixels on the wrong side."};

constexpr float light_distance = 12;
constexpr float scene_radius = 7;

/// Six columns in a ring, and a beam across each pair.
static Geometry ruin() {
  std::vector<Geometry> stones;
  for (int gate = 0; gate < 3; ++gate) {
    const Matrix place = rotate_y(120 * static_cast<float>(gate) + 10) * translate({0, 0, -3.1F});
    for (const float x : {-0.8F, 0.8F}) {
      stones.push_back(transformed(shapes::cylinder(20),
                                   place * translate({x, 1, 0}) * scale({0.22F, 1, 0.22F})));
    }
    stones.push_back(transformed(shapes::cube(),
                                 place * translate({0, 2.15F, 0}) * scale({1.25F, 0.15F, 0.3F})));
  }
  return merged(stones);
}

Animation make() {
  const DisplayList stones(ruin());
  const DisplayList ring(shapes::torus(0.28F));
  const DisplayList ball(shapes::sphere(28));
  // The floor is finely cut, because a spot light is worked out only at vertices.
  const DisplayList floor(shapes::surface(64, 24, [](Vec2 uv) {
    return shapes::SurfacePoint{orbit(360 * uv.x, 5.5F * uv.y, 0), {0, 1, 0}};
  }));
  const Material tiles{.texture = Texture(checkerboard(64, 2, rgb(0xF0E4D0), rgb(0xD0C0A8)),
                                          {.format = TextureFormat::rgb565, .mipmaps = true}),
                       .coords = TexGen::planar(scale(0.5F) * rotate_x(90))};

  return [=](Canvas& canvas, float frame) {
    Controls& controls = canvas.controls();
    const float bias = controls.number("bias", 4, {0, 80}, "Moves surfaces towards the light");
    const int size = 32 << controls.choice("size", 4, {"32", "64", "128", "256", "512"},
                                           "The texels across the map");
    const float cover = controls.number("cover", 9, {2, 30, true}, "How wide the light's view is");
    const float elevation = controls.number("elevation", 38, {15, 85}, "The light's angle upwards");
    const bool spot = controls.toggle("spot", false, "A spot light, which sees in perspective");

    const Vec3 lamp = orbit(frame / 4 - 56, cosine(elevation), sine(elevation)) * light_distance;
    // With this field of view, `zoom` alone decides how much a perspective camera covers.
    const Camera from_lamp{
        .eye = lamp,
        .projection = spot ? ProjectionKind::perspective : ProjectionKind::orthographic,
        .fov = 90,
        .height = 2 * light_distance,
        .zoom = 2 * light_distance / cover,
        .near = light_distance - scene_radius,
        .far = light_distance + scene_radius};
    const Drawing objects = [&](Canvas& to) {
      to.draw(floor, tiles);
      to.draw(stones, {.diffuse = rgb(0xE8E0D8)});
      to.draw(ring, {.diffuse = rgb(0xE85830), .specular = grey(0.6F)},
              translate({0, 1.7F, 0}) * rotate_y(frame - 40) * rotate_x(65));
      to.draw(ball, {.diffuse = rgb(0x3090E0), .specular = grey(0.6F)},
              translate(orbit(15 - frame / 2, 2, 0.5F + std::abs(sine(2 * frame)))) * scale(0.5F));
    };
    Shadow shadow = canvas.render_shadow(from_lamp, objects, size);
    shadow.bias = bias;

    constexpr Color sunlight = rgb(0xFFE0B0) * 1.1F;
    shadow.lights = {spot ? canvas.add_light(SpotLight{lamp, -lamp, sunlight * 1.4F, 26})
                          : canvas.add_light(DirectionalLight{-lamp, sunlight}),
                     canvas.add_light(SpecularLight{-lamp, sunlight})};
    canvas.set_ambient(rgb(0x303850));
    canvas.add_light(DirectionalLight{{-1, -2, -2}, rgb(0x202840)});
    if (controls.toggle("shadows", true, "Compare with the map")) canvas.set_shadow(shadow);
    canvas.set_camera(
        controls.orbit({.eye = {0, 7.5F, 10.8F}, .target = {0, 0.3F, 0}, .fov = 42, .near = 1}));
    objects(canvas);

    canvas.set_viewport({504, 8, 632, 160});
    canvas.draw_sprite({.texture = shadow.depth, .size = Vec2{128, 128}, .blend = blend::opaque});
    caption(canvas, "SHADOW MAP");

    const float texel = cover / static_cast<float>(size);
    controls.explain(lesson);
    controls.formula("in shadow if depth - bias > the map's depth");
    controls.formula("a texel is {} / {} = {} wide, so the bias is {} × {} = {}", cover, size,
                     texel, bias, texel, bias * texel);
    controls.formula("the floor needs a bias of about 0.5 / tan({}) = {} texels", elevation,
                     0.5F * cosine(elevation) / sine(elevation));
  };
}

}  // namespace vaquita::roms::shadows
