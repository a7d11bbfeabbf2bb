// One scene in the four 16-bit depth encodings and in 24 bits. Red is where depth has failed.
//
// Each panel is rendered to a texture, as the framebuffer has one format at a time.
#include "support/common.hpp"

namespace vaquita::roms::z_fighting {

const Explanation lesson{
    .idea =
        "Each card is twice as far off as the last, and has a red twin just behind it. Red is "
        "where depth has failed. Perspective crowds distant depths together, so linear steps fail "
        "first. The other encodings are small floats that count leading ones: the more they count, "
        "the farther they reach, and the coarser they are close by.",
    .to_try = {"Halve the near plane, and one more card fails. Double the far plane, and almost "
               "nothing changes.",
               "Find the near plane at which each encoding does best."},
    .unit =
        "The pixel engine (PE) encodes each depth, and compares it with the one in the "
        "framebuffer."};

constexpr int cards = 12;
constexpr Color backdrop = rgb(0x1C2840);

/// Where a card is on the screen, in pixels from the middle of its panel.
static Vec3 slot_of(int card) {
  const auto [row, column] = std::div(card, 3);
  return {66 * static_cast<float>(column - 1), 87 - 50 * static_cast<float>(row), 0};
}

struct Depths {
  float near = 0;
  float far = 0;
  float gap = 0;  ///< From a card to its twin, as a share of its distance.
};

static void explain(Controls& controls, const Depths& depths) {
  constexpr float steps_in_24_bits = 1 << 24;
  const auto depth_at = [&](float d) {
    return depths.far / (depths.far - depths.near) * (1 - depths.near / d);
  };
  controls.explain(lesson);
  controls.formula("z = far / (far - near) × (1 - near / d)");
  for (const float distance : {8.0F, 128.0F}) {
    // This is the slope of z, times the gap.
    const float apart =
        depths.far / (depths.far - depths.near) * depths.near / distance * depths.gap;
    controls.formula(
        "at d = {}, z = 1 - {}. The twin is {} steps behind in 24 bits, and {} in 16 linear",
        distance, 1 - depth_at(distance), apart * steps_in_24_bits, apart * steps_in_24_bits / 256);
  }
}

/// `magnified` is for a view that is as many times a panel's size.
static void draw_cards(Canvas& canvas, const Mesh& square, const Depths& depths, float magnified,
                       float frame) {
  constexpr float focal_length = 300;  // In pixels.
  const auto half_height = static_cast<float>(canvas.viewport().height()) / 2;
  canvas.set_camera({.eye = {},
                     .target = {0, 0, -1},
                     .fov = 90,
                     .zoom = magnified * focal_length / half_height,
                     .near = depths.near,
                     .far = depths.far});
  for (int card = 0; card < cards; ++card) {
    const Matrix pose = scale(static_cast<float>(2 << card) / focal_length) *
                        translate(slot_of(card) - Vec3{0, 0, focal_length}) *
                        rotate({1, 2, 0}, 0.5F + 0.2F * sine(frame)) * scale({29, 21, 1});
    const Color face = mix(rgb(0xE8F0F8), rgb(0x58A8E0), static_cast<float>(card) / cards);
    canvas.draw(square, {.diffuse = face}, pose);
    canvas.draw(square, {.diffuse = rgb(0xE82838)}, scale(1 + depths.gap) * pose * scale(0.94F));
  }
}

static void write_distances(Canvas& canvas) {
  for (int card = 0; card < cards; ++card) {
    const Vec3 slot = slot_of(card);
    caption(canvas, std::to_string(2 << card),
            {107 + static_cast<int>(slot.x), 120 - static_cast<int>(slot.y)}, rgb(0x78A8D0));
  }
  caption(canvas, "DISTANCE");
}

Animation make() {
  return [square = Mesh(shapes::square())](Canvas& canvas, float frame) {
    constexpr int all = 5;
    Controls& controls = canvas.controls();
    const Depths depths{
        controls.number("near", 1, {0.01F, 16, true}, "The distance to the near plane"),
        controls.number("far", 8192, {256, 100'000, true}, "The distance to the far plane"),
        controls.number("gap", 0.02F, {0.001F, 2, true},
                        "From a card to its twin, in percent of its distance") /
            100};
    const int chosen =
        controls.choice("encoding", all, {"linear", "near", "mid", "far", "24-bit", "all"},
                        "Fill the screen with one of them");
    explain(controls, depths);

    const auto enter = [&](int panel) {
      if (chosen == all) enter_panel(canvas, panel, 3, 2);
    };
    std::vector<std::pair<int, Texture>> pictures;
    for (int panel = 0; panel < all; ++panel) {
      if (chosen != all && chosen != panel) continue;
      enter(panel);
      const Target target{.width = canvas.viewport().width(),
                          .height = canvas.viewport().height(),
                          .format = panel < 4 ? PixelFormat::rgb565_z16 : PixelFormat::rgb8_z24,
                          .depth_encoding = static_cast<DepthEncoding>(panel % 4),
                          .dither = false,
                          .background = backdrop};
      const auto drawing = [&](Canvas& inner) {
        draw_cards(inner, square, depths, chosen == all ? 1 : 2, frame);
      };
      pictures.emplace_back(panel, canvas.render_to_texture(target, drawing));
    }
    for (const auto& [panel, picture] : pictures) {
      enter(panel);
      fill_viewport(canvas,
                    {.texture = picture.sampled({.wrap = Wrap::clamp, .filter = Filter::nearest})});
      caption(canvas, std::array{"16 LINEAR", "16 NEAR", "16 MID", "16 FAR", "24 BITS"}[panel]);
    }
    enter(all);
    if (chosen == all) write_distances(canvas);
  };
}

}  // namespace vaquita::roms::z_fighting
