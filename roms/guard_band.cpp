// What becomes of triangles that leave the viewport (the inner frame).
//
// Cutting a triangle is slow, so GX avoids it. One that lies wholly beyond an edge of the view is
// rejected. One that stays within the guard band (the outer frame, twice the size) is drawn whole,
// and the scissor trims it. Only the rest are clipped, and at the guard band, not at the view. Here
// the scissor is opened for a second, dim pass, to show what the rasteriser was really given.
#include "support/common.hpp"

namespace vaquita::roms::guard_band {

struct Fate {
  const char* name;
  Color color;
};
constexpr Fate inside{"INSIDE", rgb(0x50D890)};
constexpr Fate scissored{"SCISSORED", rgb(0xFFC840)};
constexpr Fate clipped{"CLIPPED", rgb(0x50A0FF)};
constexpr Fate rejected{"REJECTED", rgb(0xFF5060)};

constexpr Rect screen{0, 0, 640, 480};
constexpr Rect view{200, 134, 440, 314};
constexpr Rect band{80, 44, 560, 404};

/// Works out what the GPU will do with a triangle whose corners are given in pixels.
static Fate fate_of(const std::vector<Vec3>& corners) {
  Rect bounds{INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN};
  for (const Vec3 corner : corners) {
    const auto x = static_cast<int>(corner.x);
    const auto y = static_cast<int>(corner.y);
    bounds = {std::min(bounds.left, x), std::min(bounds.top, y), std::max(bounds.right, x + 1),
              std::max(bounds.bottom, y + 1)};
  }
  if (bounds.intersect(view).empty()) return rejected;
  if (bounds.intersect(view) == bounds) return inside;
  return bounds.intersect(band) == bounds ? scissored : clipped;
}

/// Corners lie at the centres of pixels, so that none is exactly on an edge of the view.
static std::vector<Vec3> triangle(int number, float frame) {
  const float angle = 40 * static_cast<float>(number);
  const float outwards =
      std::array{55.0F, 150.0F, 190.0F}[number % 3] * (1 + 0.22F * sine(frame + 5 * angle));
  const float size = std::array{26.0F, 98.0F, 32.0F}[number % 3];
  const Matrix pose = translate({320, 224, 0}) * scale({1, 0.75F, 1}) *
                      rotate_z(angle + frame / 5) * translate({outwards, 0, 0});
  std::vector<Vec3> corners;
  for (const Vec3 corner : {Vec3{1.3F, 0, 0}, {-0.8F, 0.6F, 0}, {-0.6F, -0.7F, 0}}) {
    const Vec3 pixel = pose.point(corner * size);
    corners.push_back({std::floor(pixel.x) + 0.5F, std::floor(pixel.y) + 0.5F, 0});
  }
  return corners;
}

static void outline(Canvas& canvas, std::vector<Vec3> corners, Color color) {
  corners.push_back(corners.front());
  canvas.set_viewport(screen);
  overlay(canvas, {.primitive = Primitive::line_strip, .positions = corners},
          {.diffuse = color, .thickness = 2});
}

Animation make() {
  return [captions = Captions()](Canvas& canvas, float frame) {
    canvas.set_viewport(view);
    canvas.clear(rgb(0x283450));
    for (int number = 0; number < 9; ++number) {
      const std::vector<Vec3> corners = triangle(number, frame);
      const Color color = fate_of(corners).color;
      const Geometry in_view =
          transformed({.positions = corners}, translate({-view.left, -view.top, 0}));
      canvas.set_viewport(view);
      overlay(canvas, in_view, {.diffuse = color.with_alpha(0.8F), .blend = blend::alpha});
      canvas.set_scissor(screen);
      overlay(canvas, in_view, {.diffuse = color.with_alpha(0.35F), .blend = blend::alpha});
      outline(canvas, corners, color);
    }
    outline(canvas, rectangle(view).positions, white);
    outline(canvas, rectangle(band).positions, grey(0.5F));
    int x = -55;
    for (const Fate& fate : {inside, scissored, clipped, rejected})
      captions.write(canvas, fate.name, {x += 150, 458}, fate.color);
  };
}

}  // namespace vaquita::roms::guard_band
