// One scene in the four 16-bit depth encodings and in 24 bits. Red is where depth has failed.
//
// Each card is twice as far off as the last, and as much larger; the last panel gives the distances
// in near planes. A red twin hides a five-thousandth of that distance behind each. Perspective
// crowds distant depths together, so linear steps fail first. The other encodings are small floats
// that count leading ones: the more they count, the farther they reach, and the coarser they are
// close by. Each panel is rendered to a texture, as the framebuffer has one format at a time.
#include "support/common.hpp"

namespace vaquita::roms::z_fighting {

constexpr int cards = 12;
constexpr Color backdrop = rgb(0x1C2840);

/// Where a card is on the screen, in pixels from the middle of its panel.
static Vec3 slot_of(int card) {
  const auto [row, column] = std::div(card, 3);
  return {66 * static_cast<float>(column - 1), 87 - 50 * static_cast<float>(row), 0};
}

static void draw_cards(Canvas& canvas, const Mesh& square, float frame) {
  constexpr float focal_length = 300;  // In pixels.
  const auto half_height = static_cast<float>(canvas.viewport().height()) / 2;
  canvas.set_camera({.eye = {},
                     .target = {0, 0, -1},
                     .fov = 90,
                     .zoom = focal_length / half_height,
                     .near = 1,
                     .far = 8192});
  for (int card = 0; card < cards; ++card) {
    const Matrix pose = scale(static_cast<float>(2 << card) / focal_length) *
                        translate(slot_of(card) - Vec3{0, 0, focal_length}) *
                        rotate({1, 2, 0}, 0.5F + 0.2F * sine(frame)) * scale({29, 21, 1});
    const Color face = mix(rgb(0xE8F0F8), rgb(0x58A8E0), static_cast<float>(card) / cards);
    canvas.draw(square, {.diffuse = face}, pose);
    canvas.draw(square, {.diffuse = rgb(0xE82838)}, scale(1.0002F) * pose * scale(0.94F));
  }
}

Animation make() {
  return [square = Mesh(shapes::square()), captions = Captions()](Canvas& canvas, float frame) {
    std::vector<Texture> pictures;
    for (int panel = 0; panel < 5; ++panel) {
      enter_panel(canvas, panel, 3, 2);
      const Target target{.width = canvas.viewport().width(),
                          .height = canvas.viewport().height(),
                          .format = panel < 4 ? PixelFormat::rgb565_z16 : PixelFormat::rgb8_z24,
                          .depth_encoding = static_cast<DepthEncoding>(panel % 4),
                          .dither = false,
                          .background = backdrop};
      pictures.push_back(canvas.render_to_texture(
          target, [&](Canvas& inner) { draw_cards(inner, square, frame); }));
    }
    for (int panel = 0; panel < 5; ++panel) {
      enter_panel(canvas, panel, 3, 2);
      fill_viewport(
          canvas,
          {.texture = pictures[panel].sampled({.wrap = Wrap::clamp, .filter = Filter::nearest})});
      captions.write(canvas,
                     std::array{"16 LINEAR", "16 NEAR", "16 MID", "16 FAR", "24 BITS"}[panel]);
    }
    enter_panel(canvas, 5, 3, 2);
    for (int card = 0; card < cards; ++card) {
      const Vec3 slot = slot_of(card);
      captions.write(canvas, std::to_string(2 << card),
                     {107 + static_cast<int>(slot.x), 120 - static_cast<int>(slot.y)},
                     rgb(0x78A8D0));
    }
    captions.write(canvas, "DISTANCE");
  };
}

}  // namespace vaquita::roms::z_fighting
