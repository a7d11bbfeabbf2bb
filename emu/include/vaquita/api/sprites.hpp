// Pictures and text in 2D. They are placed in pixels from the top left of the viewport, and drawn
// over whatever is there, without light, fog or depth.
#pragma once

#include <vaquita/api/material.hpp>

namespace vaquita {

struct Sprite {
  std::optional<Texture> texture{};  ///< Without one, the sprite is a rectangle of `color`.
  Vec2 position{};                   ///< Of its top left corner.
  std::optional<Vec2> size{};        ///< By default, a pixel for each texel. Below 0 it mirrors.
  std::optional<Rect> source{};      ///< The texels to show, if not all of them.
  Color color = white;               ///< Multiplies the texture.
  float angle = 0;                   ///< Turns it anticlockwise about its centre.
  Blend blend = blend::alpha;
};

enum class Align : u8 { left, centre, right };

/// The font has the printable characters of ASCII, and shows a box for any other of UTF-8.
struct TextStyle {
  Color color = white;
  int scale = 2;  ///< The pixels to a dot. Characters are 6 dots apart, and lines are 10.
  Align align = Align::left;
};

}  // namespace vaquita
