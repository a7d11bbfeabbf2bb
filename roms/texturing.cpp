// The three ways to wrap, two ways to filter, and a reflection.
#include "support/common.hpp"

namespace vaquita::roms::texturing {

const Explanation lesson{
    .idea =
        "Above, a matrix carries the coordinates past the edges of one texture. Below, the nearest "
        "texel is blocky close by and breaks into moire far off. Filtering cures the first fault, "
        "and mipmaps the second. The ring's coordinates are made from its normals.",
    .to_try = {"Lower the repeats until you see texels, and switch the filter.",
               "Tint the levels, and then move the LOD bias: sharp and sparkling one way, calm and "
               "blurred the other.",
               "Raise the anisotropy, and watch the tints retreat."},
    .unit =
        "The transform unit (XF) applies the texgen matrix. The texture unit wraps, picks the "
        "level of detail (LOD), and filters."};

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

/// The floor's texture, with its mip levels tinted white, red, green and blue.
static Texture tinted_levels() {
  std::vector<Image> levels;
  for (const Color tint : {white, rgb(0xFF4030), rgb(0x40FF50), rgb(0x4060FF)}) {
    const int size = 8 >> levels.size();
    levels.push_back(paint(size, size, [&](Vec2 uv) { return mix(spot(uv), tint, 0.5F); }));
  }
  return Texture(encode_texture(levels, TextureFormat::rgb565));
}

/// The texgen matrix of the upper panels, which works about the middle of the texture.
static Matrix spread(Controls& controls, float frame) {
  const float repeats = controls.number("repeats", 3, {0.1F, 12, true}, "The matrix's scale");
  const float turn = controls.number("turn", 0, {-180, 180}, "Its rotation, in degrees");
  const float slide = controls.number("slide", 0, {-1.5F, 1.5F}, "Its translation along s");
  const Matrix matrix = translate({0.5F + slide, 0.5F, 0}) * rotate_z(turn + 10 * sine(frame)) *
                        scale({repeats, 3.4F * (repeats / 3), 1}) * translate({-0.5F, -0.5F, 0});
  for (const u32 row : {0U, 1U}) {
    const std::array<float, 4>& terms = matrix.rows[row];
    controls.formula("{} = {} · (u, v, 1)", row == 0 ? "s" : "t",
                     Vec3{terms[0], terms[1], terms[3]});
  }
  return matrix;
}

/// Nothing if each panel is to keep its own mode.
static std::optional<Wrap> chosen_wrap(Controls& controls, std::string_view name,
                                       std::string_view help) {
  constexpr int by_panel = 3;
  const int choice =
      controls.choice(name, by_panel, {"clamp", "repeat", "mirror", "by-panel"}, help);
  return choice == by_panel ? std::nullopt : std::optional(static_cast<Wrap>(choice));
}

static std::string name_in_capitals(Wrap wrap) {
  return std::array{"CLAMP", "REPEAT", "MIRROR"}[static_cast<u32>(wrap)];
}

Animation make() {
  const Texture card(paint(64, 64, postcard), {.format = TextureFormat::rgb565});
  const Texture tiles(paint(8, 8, spot), {.format = TextureFormat::rgb565, .mipmaps = true});
  const Texture tinted = tinted_levels();
  const Material chrome{.texture = Texture(paint(128, 128, mirror_ball)),
                        .coords = TexGen::sphere_map()};
  const Mesh ground(transformed(shapes::plane(), scale(60)));
  const Mesh ring(shapes::torus(0.45F));

  return [=](Canvas& canvas, float frame) {
    Controls& controls = canvas.controls();
    const TexGen coords = TexGen::uv(spread(controls, frame));
    const std::optional<Wrap> wrap_s =
        chosen_wrap(controls, "wrap", "What lies left and right of the texture");
    const std::optional<Wrap> wrap_t =
        chosen_wrap(controls, "wrap-t", "What lies above and below it, if that differs");
    const Sampling fine{
        .filter = controls.choice("filter", Filter::linear, {"nearest", "linear"},
                                  "One texel, or a blend of four"),
        .mip = controls.choice("mipmaps", MipFilter::linear, {"none", "nearest", "linear"},
                               "On the second floor: one level, or a blend of two"),
        .lod_bias = controls.number("lod-bias", 0, {-4, 3.9F}, "Added to that floor's level"),
        .anisotropy = controls.choice("anisotropy", Anisotropy::x1, {"1", "2", "4"},
                                      "The most samples along its slope")};
    const bool tint =
        controls.toggle("tint-levels", false, "Levels 1, 2 and 3 in red, green and blue");
    controls.explain(lesson);
    controls.formula("level = log2(texels a pixel) + bias, so 4 texels give 2 + {} = {}",
                     fine.lod_bias, 2 + fine.lod_bias);

    for (int panel = 0; panel < 3; ++panel) {
      enter_panel(canvas, panel, 3, 2);
      const Wrap across =
          wrap_s.value_or(std::array{Wrap::repeat, Wrap::clamp, Wrap::mirror}[panel]);
      const Wrap down = wrap_t.value_or(across);
      fill_viewport(canvas,
                    {.texture = card.sampled({across, down, fine.filter}), .coords = coords});
      caption(canvas,
              name_in_capitals(across) + (down == across ? "" : ", " + name_in_capitals(down)));
    }
    const bool trilinear = fine.filter == Filter::linear && fine.mip == MipFilter::linear;
    for (const bool smooth : {false, true}) {
      enter_panel(canvas, smooth ? 4 : 3, 3, 2);
      canvas.set_camera({.eye = {0, 1, 0}, .target = orbit(20 + frame / 8, 3, 0), .fov = 50});
      const Sampling crude{.filter = Filter::nearest, .mip = MipFilter::none};
      canvas.draw(ground,
                  {.texture = smooth ? (tint ? tinted : tiles).sampled(fine) : tiles.sampled(crude),
                   .coords = TexGen::uv(scale(240))});
      caption(canvas, !smooth ? "NEAREST" : trilinear ? "TRILINEAR" : "YOUR CHOICE");
    }
    enter_panel(canvas, 5, 3, 2);
    canvas.set_camera(controls.orbit({.eye = {0, 0, 4.8F}}));
    canvas.draw(ring, chrome, rotate_y(30 + frame) * rotate_x(55));
    caption(canvas, "SPHERE MAP");
  };
}

}  // namespace vaquita::roms::texturing
