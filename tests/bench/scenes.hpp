// The benchmarks' scenes. Each leans on one part of the pipeline.
#pragma once

#include <vaquita/vaquita.hpp>

namespace vaquita::bench {

struct Scene {
  std::string name;
  std::string unit;  ///< What it does a lot of.
  double count = 0;  ///< How many of those a frame has.
  Animation animation;
  Target target{.format = PixelFormat::rgb8_z24};
  bool peeks = false;  ///< The CPU reads a depth after each draw.
};

std::vector<Scene> fill_scenes();
std::vector<Scene> geometry_scenes();
std::vector<Scene> command_scenes();

inline constexpr double screen_pixels = 640 * 480;

/// The view runs from -1 to 1 in both x and y.
inline constexpr Camera flat_camera{.projection = ProjectionKind::orthographic,
                                    .pixel_aspect = 0.75F};

/// Repeatable, and without a pattern that a cache could profit from: from -1 to 1.
inline float scatter(u32 number, u32 salt) {
  u32 bits = (number * 8 + salt + 1) * 0x9E37'79B1;
  bits = (bits ^ bits >> 15) * 0x85EB'CA6B;
  return static_cast<float>(bits >> 8) / (1 << 23) - 1;
}

inline Image pattern(int size, float phase = 0) {
  return paint(size, size, [phase](Vec2 uv) {
    return Color{0.5F + sine(2000 * uv.x + phase) / 2, 0.5F + sine(3000 * uv.y * uv.x) / 2, uv.y,
                 0.3F + uv.x / 2};
  });
}

}  // namespace vaquita::bench
