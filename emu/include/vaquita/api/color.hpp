#pragma once

#include <functional>
#include <vaquita/api/math.hpp>
#include <vaquita/base/image.hpp>
#include <vaquita/base/windows_macros.hpp>

namespace vaquita {

/// Components run from 0 to 1. A light may be brighter than that.
struct Color {
  float r = 0;
  float g = 0;
  float b = 0;
  float a = 1;

  constexpr Color with_alpha(float alpha) const { return {r, g, b, alpha}; }
  /// Clamped, and rounded to the nearest.
  constexpr Rgba8 to_rgba8() const { return {to_byte(r), to_byte(g), to_byte(b), to_byte(a)}; }

  friend constexpr bool operator==(Color, Color) = default;
  // Arithmetic works on red, green and blue, and keeps the alpha of the left side.
  friend constexpr Color operator+(Color x, Color y) {
    return {x.r + y.r, x.g + y.g, x.b + y.b, x.a};
  }
  friend constexpr Color operator*(Color x, Color y) {
    return {x.r * y.r, x.g * y.g, x.b * y.b, x.a};
  }
  friend constexpr Color operator*(Color x, float s) { return {x.r * s, x.g * s, x.b * s, x.a}; }

 private:
  static constexpr u8 to_byte(float value) {
    const auto half_levels = static_cast<int>(510 * (value > 0 ? std::min(value, 1.0F) : 0));
    return static_cast<u8>((half_levels + 1) / 2);
  }
};

constexpr Color mix(Color x, Color y, float t) {
  return (x * (1 - t) + y * t).with_alpha(mix(x.a, y.a, t));
}

/// As on the web: `rgb(0xFF8000)` is orange.
constexpr Color rgb(u32 hex) {
  const auto part = [hex](int shift) { return static_cast<float>(hex >> shift & 0xFF) / 255; };
  return {part(16), part(8), part(0)};
}
constexpr Color grey(float level) { return {level, level, level}; }

inline constexpr Color black = grey(0);
inline constexpr Color white = grey(1);

/// Asks for the colour at the centre of each pixel. The image runs from (0, 0) at its top left to
/// (1, 1) at its bottom right, as texture coordinates do.
Image paint(int width, int height, const std::function<Color(Vec2)>& color_at);

/// A square image of `squares` by `squares`.
Image checkerboard(int size, int squares, Color first, Color second);

}  // namespace vaquita
