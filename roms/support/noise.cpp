#include "common.hpp"

namespace vaquita::roms {
namespace {

struct Stone {
  int number = 0;
  float from_edge = 0;  ///< In heights of a course.
};

/// The wall has four rows (courses) of two stones. Every other row is shifted by half a stone.
Stone stone_at(Vec2 uv) {
  const float down = 4 * fraction(uv.y);
  const int course = static_cast<int>(down);
  const float across = 2 * fraction(uv.x + (course % 2 == 0 ? 0.25F : 0));
  const float x = 2 * std::min(fraction(across), 1 - fraction(across));
  const float y = std::min(fraction(down), 1 - fraction(down));
  return {2 * course + static_cast<int>(across),
          std::min(x, y) + 0.06F * (noise(uv, 16, 2) - 0.5F)};
}

}  // namespace

float random(int first, int second) {
  // An integer hash. The constants are arbitrary, but must be odd.
  u32 bits = static_cast<u32>(first) * 0x9E37'79B1U + static_cast<u32>(second) * 0x85EB'CA77U + 1;
  for (int round = 0; round < 3; ++round) bits = (bits ^ bits >> 15) * 0x2C1B'3C6DU;
  return static_cast<float>(bits >> 8) / 0x100'0000;
}

float noise(Vec2 uv, int cells, int octaves) {
  const float x = fraction(uv.x) * static_cast<float>(cells);
  const float y = fraction(uv.y) * static_cast<float>(cells);
  const auto along_row = [&](int below) {
    const int row = (static_cast<int>(y) + below) % cells + cells;
    const int column = static_cast<int>(x);
    return mix(random(column % cells, row), random((column + 1) % cells, row),
               ramp(0, 1, fraction(x)));
  };
  const float coarse = mix(along_row(0), along_row(1), ramp(0, 1, fraction(y)));
  return octaves > 1 ? mix(coarse, noise(uv, 2 * cells, octaves - 1), 0.45F) : coarse;
}

float masonry_height(Vec2 uv) {
  return 0.7F * ramp(0.01F, 0.16F, stone_at(uv).from_edge) + 0.3F * noise(uv, 12, 3);
}

Color masonry_color(Vec2 uv) {
  const Stone stone = stone_at(uv);
  const Color face = mix(rgb(0xE8DCC8), rgb(0xC0B4A8), random(stone.number));
  return mix(grey(0.45F), face, ramp(0.01F, 0.06F, stone.from_edge)) *
         (0.8F + 0.3F * noise(uv, 32, 2));
}

}  // namespace vaquita::roms
