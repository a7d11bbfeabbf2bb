// Scenes whose cost is in what happens between draws.
#include "bench/scenes.hpp"

namespace vaquita::bench {
namespace {

Geometry quad() {
  return {.primitive = Primitive::quads,
          .positions = {{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}},
          .uvs = {{0, 1}, {1, 1}, {1, 0}, {0, 0}}};
}

Matrix somewhere(u32 number, int frame, float size) {
  return translate({scatter(number, frame % 2), scatter(number, 2), 0}) * scale(size);
}

/// Each draw has its own matrix and colour, and a texture, stage or blend that the last did not.
Scene separate_draws(std::string name, u32 count, float size) {
  const std::array textures{Texture(pattern(16)), Texture(pattern(16, 90)), Texture(pattern(32))};
  return {std::move(name), "draw", static_cast<double>(count),
          [=, square = quad()](Canvas& canvas, int frame) {
            canvas.set_camera(flat_camera);
            for (u32 i = 0; i < count; ++i) {
              const Stage stage{.texture = textures[i % 3],
                                .color = i % 2 == 0 ? tev::tex * tev::prev : tev::prev + tev::tex};
              canvas.draw(square,
                          {.diffuse = grey(0.6F + scatter(i, 3) / 3),
                           .stages = {stage},
                           .blend = i % 5 == 0 ? blend::add : blend::opaque},
                          somewhere(i, frame, size));
            }
          }};
}

Scene peeks() {
  Scene scene = separate_draws("peeks", 1000, 0.1F);
  scene.unit = "peek";
  scene.peeks = true;
  return scene;
}

/// Each copy is of something just drawn, and is sampled by the next draw.
Scene small_copies() {
  constexpr int count = 200;
  return {"small-copies", "copy", count,
          [square = quad(), first = Texture(pattern(32))](Canvas& canvas, int frame) {
            Texture latest = first;
            canvas.set_camera(flat_camera);
            for (int i = 0; i < count; ++i) {
              const Point corner{i % 20 * 32, i / 20 * 48};
              canvas.set_viewport({corner.x, corner.y, corner.x + 32, corner.y + 32});
              canvas.draw(square, {.texture = latest},
                          rotate_z(static_cast<float>(1 + frame)) * scale(1.1F));
              latest = canvas.copy_to_texture({.format = TextureFormat::rgb565});
            }
          }};
}

}  // namespace

std::vector<Scene> command_scenes() {
  return {{"empty", "pixel", screen_pixels, [](Canvas&, int) {}},
          separate_draws("state-changes", 20'000, 0.015F),
          small_copies(),
          peeks()};
}

}  // namespace vaquita::bench
