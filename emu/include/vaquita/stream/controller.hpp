// One abstract controller, which stands for a GameCube pad and for a Wii Remote.
#pragma once

#include <optional>
#include <span>
#include <vaquita/base/types.hpp>

namespace vaquita {

/// X and Y are also the remote's 1 and 2, Start its plus, and Z and L the nunchuk's Z and C.
enum class Button : u8 { a, b, x, y, start, minus, home, z, l, r, up, down, left, right };

struct Axes {
  float x = 0;
  float y = 0;
};

/// What a remote's accelerometer feels, in g. Lying level, that is 1 along z.
struct Gravity {
  float x = 0;
  float y = 0;
  float z = 1;
};

struct Controller {
  u32 buttons = 0;
  Axes stick;  ///< From -1 to 1, with y upwards.
  Axes substick;
  Axes triggers;                ///< Left and right, from 0 to 1.
  std::optional<Axes> pointer;  ///< From 0 to 1 across and down the picture.
  /// How far a remote is rolled to the right and tipped forwards, from -1 to 1. Each is the sine of
  /// its angle, so 0.5 is 30 degrees.
  Axes tilt{};

  Gravity gravity() const;
  void press(Button button, bool pressed = true) {
    buttons |= (pressed ? 1U : 0U) << static_cast<u32>(button);
  }
  bool holds(Button button) const { return (buttons >> static_cast<u32>(button) & 1) != 0; }
  /// The held buttons as a library's bits, which are given in the order of Button.
  u32 translate(std::span<const u32> bits) const {
    u32 result = 0;
    for (u32 button = 0; button < bits.size(); ++button)
      result |= holds(static_cast<Button>(button)) ? bits[button] : 0;
    return result;
  }
};

}  // namespace vaquita
