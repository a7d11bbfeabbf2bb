// Vaquitas leap at sunset in the Gulf of California.
#include "support/seascape.hpp"

namespace vaquita::roms::showcase {

const Explanation lesson{
    .idea =
        "The world is drawn twice. First it goes upside down into a texture. GX has no clip plane, "
        "so a 1D texture and the alpha test remove what is under water. The sea then projects that "
        "texture back from the camera, while a map of ripples shifts each pixel's look-up. The "
        "spray and the sun are additive quads.",
    .to_try = {"Calm the ripples to see the plain mirror image.",
               "Switch the waterline off, and watch the reflection as they dive.",
               "Press D, and step through the draws with Up and Down."},
    .unit =
        "A copy from the framebuffer makes the texture, the indirect unit shifts the look-ups, and "
        "the TEV adds the fog."};

constexpr Vec3 sun{-20, 10, -150};
constexpr Vec3 lamp{-12.5F, 5.6F, -24};

/// A porpoise swims round an upright circle, of which the top is above the water.
struct Leap {
  Vec3 centre;
  float size;
  float delay;  ///< In frames.

  Matrix at(float frame) const {
    const float angle = 110 - 220 * fraction((frame - delay) / 240 + 0.42F);
    return translate(centre) * rotate_y(196) * scale(size) * translate({0, -0.85F, 0}) *
           rotate_z(angle) * translate({0, leap_radius, 0});
  }
};
constexpr std::array leaps{Leap{{0.3F, 0, 0.8F}, 1.45F, 0}, Leap{{0.85F, 0, 1.9F}, 0.55F, -4}};

/// Drops leave the body where it breaks the surface, and fall.
static void add_spray(std::vector<Spark>& sparks, const Leap& leap, int drops, float frame) {
  constexpr float lifetime = 60;
  for (int drop = 0; drop < drops; ++drop) {
    const float age = lifetime * fraction(frame / lifetime + random(drop, 0));
    const Vec3 start = leap.at(frame - age).point({2 * random(drop, 1) - 1, -0.1F, 0});
    if (start.y < -0.1F || start.y > 1.2F * random(drop, 2)) continue;
    const Vec3 velocity =
        orbit(360 * random(drop, 3), 0.012F * random(drop, 4), 0.035F * random(drop, 5));
    const Vec3 position = start + velocity * age - Vec3{0, 0.0005F * age * age, 0};
    sparks.push_back(
        {position, 0.012F + 0.035F * random(drop, 6), rgb(0xFFE8D0) * ramp(lifetime, 20, age)});
  }
}

class Gulf {
 public:
  void operator()(Canvas& canvas, float frame) const {
    Controls& controls = canvas.controls();
    const float waves = controls.number("ripples", 1, {0, 4}, "How far the reflection is shifted");
    const float fog_end =
        controls.number("fog-end", 1500, {50, 5000, true}, "Where the haze hides all");
    const float eye_height = controls.number("eye-height", 1.15F, {0.3F, 3}, "Above the water");
    const int drops = controls.integer("spray", 900, {0, 4000}, "The most drops for each porpoise");
    const bool cut = controls.toggle("waterline", true, "Discard the pixels that are under water");
    const bool halve = controls.toggle("halve", true, "Copy the reflection at half the size");
    controls.explain(lesson);
    controls.formula("look-up = place on screen + ripple × ({}, {})", 0.03F * waves, 0.11F * waves);
    controls.formula("fog = 1 - 2^(-8 × (d - 15) / ({} - 15))", fog_end);

    const Camera camera{.eye = {1.2F * sine(frame / 4), eye_height, 8},
                        .target = {0, 1.3F, 0},
                        .fov = 40,
                        .near = 0.5F,
                        .far = 400};
    canvas.set_camera(camera);
    canvas.set_fog(Fog{.color = haze, .start = 15, .end = fog_end, .curve = FogCurve::exp});
    std::vector<Spark> sparks{{sun, 48, rgb(0xA84818)},
                              {sun, 11, white},
                              {lamp, 1.3F + 0.5F * cosine(2 * frame), rgb(0xFFE8B0)}};
    for (const Leap& leap : leaps) add_spray(sparks, leap, drops, frame);

    const Texture reflection =
        canvas.render_to_texture(canvas.target(),
                                 [&](Canvas& mirror) {
                                   draw_world(mirror, scale({1, -1, 1}), sparks, cut, frame);
                                 },
                                 {.halve = halve});
    canvas.draw(sea_, water(reflection, camera, waves, frame));
    draw_world(canvas, {}, sparks, cut, frame);
  }

 private:
  void draw_world(Canvas& canvas, const Matrix& flip, std::vector<Spark> sparks, bool cut,
                  float frame) const {
    canvas.clear_lights();
    canvas.set_ambient(rgb(0x605070));
    canvas.add_light(DirectionalLight{flip.direction({3, -1.5F, 2}), rgb(0xFFA860) * 1.5F});
    canvas.add_light(DirectionalLight{flip.direction({1, -1.2F, -2}), rgb(0x907880)});
    canvas.add_light(SpecularLight{flip.direction({1, -3, 1}), rgb(0xFFD0A8)});
    canvas.draw(land_, {}, flip);
    const Material skin{.specular = grey(0.8F),
                        .shininess = 40,
                        .texture = cut ? std::optional(waterline_) : std::nullopt,
                        .coords = TexGen::planar(translate({0.5F, 0, 0}) * rotate_z(-90) * flip),
                        .alpha_test = {Compare::greater}};
    for (const Leap& leap : leaps) canvas.draw(porpoise_, skin, flip * leap.at(frame));
    canvas.draw(backdrop_, {.lit = false, .texture = sky_, .fogged = false}, flip);
    for (Spark& spark : sparks) spark.position = flip.point(spark.position);
    glows_.draw(canvas, sparks);
  }

  /// The mean of two rippled reflections, over deep water. Vertex alpha is the Fresnel term.
  Material water(const Texture& reflection, const Camera& camera, float waves, float frame) const {
    using namespace tev;
    const TexGen screen = TexGen::projector(camera, 4 / 3.0F);
    const auto swell = [&](Vec3 size, float drift) {
      return Warp{
          ripples_,
          TexGen::planar(translate({0, fraction(frame * drift), 0}) * scale(size) * rotate_x(90)),
          Vec2{0.03F, 0.11F} * waves};
    };
    return {.lit = false,
            .stages = {{.texture = reflection,
                        .coords = screen,
                        .warp = swell({0.09F, 0.11F, 1}, 0.0007F),
                        .color = tex},
                       {.texture = reflection,
                        .coords = screen,
                        .warp = swell({0.21F, 0.26F, 1}, -0.0011F),
                        .color = mix(prev, tex, half)},
                       {.color = ras + prev * ras_alpha}},
            .fogged = false};
  }

  DisplayList land_{coast(lamp)};
  DisplayList porpoise_{porpoise()};
  DisplayList sea_{sea()};
  Mesh backdrop_{transformed(shapes::square(), translate({sun.x, 45, -160}) * scale({135, 45, 1}))};
  Texture sky_{paint(512, 256, evening_sky), {.sampling = {.wrap = Wrap::clamp}}};
  Texture ripples_{paint(256, 256, ripples), {.mipmaps = true, .sampling = {.lod_bias = -1}}};
  Texture waterline_{
      paint(2, 1, [](Vec2 uv) { return grey(uv.x < 0.5F ? 0 : 1); }),
      {.format = TextureFormat::i8, .sampling = {.wrap = Wrap::clamp, .filter = Filter::nearest}}};
  Glows glows_;
};

Animation make() { return Gulf(); }

}  // namespace vaquita::roms::showcase
