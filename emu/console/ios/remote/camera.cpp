#include "console/ios/remote/camera.hpp"

#include <cmath>

namespace vaquita::console {
namespace {

constexpr Rect camera_view{0, 0, 1024, 768};
/// A dot that is not seen has all its bits set.
constexpr Point absent_dot{0x3FF, 0x3FF};

u8 low_bits(int coordinate) { return static_cast<u8>(coordinate); }
int high_bits(Point dot) { return (dot.y >> 8) << 2 | dot.x >> 8; }

}  // namespace

CameraDots sensor_bar_seen_by(const Controller& controller) {
  // In the camera's pixels: the area that libogc maps to the screen, how far that lies from the
  // middle when the bar is on top of the television, and half the width of the bar from a sofa.
  constexpr Axes screen{560, 420};
  constexpr float bar_offset = 110;
  constexpr float half_bar = 100;

  CameraDots dots;
  if (!controller.pointer) return dots;
  const Axes middle{(controller.pointer->x - 0.5F) * screen.x,
                    (controller.pointer->y - 0.5F) * screen.y + bar_offset};

  // The camera rolls with the remote, and the program undoes that by the accelerometer.
  const Gravity gravity = controller.gravity();
  const float length = std::sqrt(gravity.x * gravity.x + gravity.z * gravity.z);
  const float sine = length > 0 ? gravity.x / length : 0;
  const float cosine = length > 0 ? gravity.z / length : 1;

  for (const int side : {0, 1}) {
    const float x = middle.x + (side == 0 ? -half_bar : half_bar);
    const auto across = static_cast<int>(std::lround(cosine * x + sine * middle.y));
    const auto down = static_cast<int>(std::lround(cosine * middle.y - sine * x));
    // Pointing to the right moves the bar to the left.
    const Point dot{camera_view.width() / 2 - 1 - across, camera_view.height() / 2 + down};
    if (camera_view.contains(dot)) dots[side] = dot;
  }
  return dots;
}

Packet basic_dots(const CameraDots& dots) {
  Packet bytes;
  for (std::size_t pair = 0; pair < dots.size(); pair += 2) {
    const Point first = dots[pair].value_or(absent_dot);
    const Point second = dots[pair + 1].value_or(absent_dot);
    const auto high = static_cast<u8>(high_bits(first) << 4 | high_bits(second));
    append(bytes, std::array{low_bits(first.x), low_bits(first.y), high, low_bits(second.x),
                             low_bits(second.y)});
  }
  return bytes;
}

Packet extended_dots(const CameraDots& dots) {
  Packet bytes;
  for (const std::optional<Point>& seen : dots) {
    const Point dot = seen.value_or(absent_dot);
    const int size = seen ? 3 : 0xF;
    append(bytes, std::array{low_bits(dot.x), low_bits(dot.y),
                             static_cast<u8>(high_bits(dot) << 4 | size)});
  }
  return bytes;
}

}  // namespace vaquita::console
