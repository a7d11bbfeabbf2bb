// What becomes of triangles that leave the viewport (the inner frame).
#include "support/common.hpp"

namespace vaquita::roms::guard_band {

const Explanation lesson{
    .idea =
        "Cutting a triangle is slow, so GX avoids it. One that is wholly beyond an edge of the "
        "viewport (the inner frame) is rejected. One that stays within the guard band (the outer "
        "frame) is drawn whole, and the scissor trims it. Only the rest are clipped, and at the "
        "guard band. The dim parts show what the rasteriser was really given.",
    .to_try =
        {"Hide the others, and drag the triangle by its ring through all four fates.",
         "Enlarge it until it crosses both frames, and see where it is cut.",
         "Leave it just outside a corner of the viewport. No pixel shows, yet it is not rejected."},
    .unit =
        "The clipper, at the end of the transform unit (XF), rejects and cuts. The rasteriser "
        "applies the scissor."};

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

/// The triangle where the user has put it. Until then it is left to drift.
static std::vector<Vec3> moved_by_user(Controls& controls, std::vector<Vec3> corners) {
  const Vec3 centre = (corners[0] + corners[1] + corners[2]) * (1 / 3.0F);
  const Vec2 place =
      controls.point("triangle", {centre.x, centre.y}, "Drag its ring in the picture");
  const Matrix pose = translate({place.x, place.y, 0}) *
                      scale(controls.number("size", 1, {0.2F, 5, true}, "Scales that triangle")) *
                      rotate_z(controls.number("turn", 0, {-180, 180}, "Turns it, in degrees"));
  for (Vec3& corner : corners) {
    const Vec3 pixel = pose.point(corner - centre);
    corner = {std::floor(pixel.x) + 0.5F, std::floor(pixel.y) + 0.5F, 0};
  }
  return corners;
}

static void explain(Controls& controls, const std::vector<Vec3>& corners) {
  controls.explain(lesson);
  controls.formula("the viewport ends where x/w or y/w is ±1, and the guard band at ±2");
  for (std::size_t number = 0; number < corners.size(); ++number) {
    const auto in_clip_space = [](float pixel, int from, int to) {
      return std::round(100 * (2 * pixel - static_cast<float>(from + to)) /
                        static_cast<float>(to - from)) /
             100;
    };
    controls.formula("vertex {}: x/w = {}, y/w = {}", number,
                     in_clip_space(corners[number].x, view.left, view.right),
                     in_clip_space(corners[number].y, view.bottom, view.top));
  }
  controls.formula("so it is {}", fate_of(corners).name);
}

static void outline(Canvas& canvas, std::vector<Vec3> corners, Color color) {
  corners.push_back(corners.front());
  canvas.set_viewport(screen);
  overlay(canvas, {.primitive = Primitive::line_strip, .positions = corners},
          {.diffuse = color, .thickness = 2});
}

Animation make() {
  return [](Canvas& canvas, float frame) {
    constexpr int users = 1;
    Controls& controls = canvas.controls();
    const std::vector<Vec3> dragged = moved_by_user(controls, triangle(users, frame));
    const bool others = controls.toggle("others", true, "Draw the other eight triangles");
    const bool opened =
        controls.toggle("open-scissor", true, "Draw each again, dimly, with no scissor");
    explain(controls, dragged);

    canvas.set_viewport(view);
    canvas.clear(rgb(0x283450));
    for (int number = 0; number < 9; ++number) {
      if (number != users && !others) continue;
      const std::vector<Vec3> corners = number == users ? dragged : triangle(number, frame);
      const Color color = fate_of(corners).color;
      const Geometry in_view =
          transformed({.positions = corners}, translate({-view.left, -view.top, 0}));
      canvas.set_viewport(view);
      overlay(canvas, in_view, {.diffuse = color.with_alpha(0.8F), .blend = blend::alpha});
      canvas.set_scissor(screen);
      if (opened)
        overlay(canvas, in_view, {.diffuse = color.with_alpha(0.35F), .blend = blend::alpha});
      outline(canvas, corners, color);
    }
    outline(canvas, rectangle(view).positions, white);
    outline(canvas, rectangle(band).positions, grey(0.5F));
    int x = -55;
    for (const Fate& fate : {inside, scissored, clipped, rejected})
      caption(canvas, fate.name, {x += 150, 458}, fate.color);
  };
}

}  // namespace vaquita::roms::guard_band
