// Seeded random scenes that reach every part of the pipeline.
#pragma once

#include <vaquita/gpu/gpu.hpp>
#include <vector>

namespace vaquita::test {

/// Commands for a Gpu in its start-up state, ending in a display copy.
struct RandomScene {
  static constexpr Rect area{0, 0, 208, 144};

  std::vector<u8> commands;
  std::vector<u8> data;  ///< Textures, arrays and display lists, for address 0.

  explicit RandomScene(u32 seed, int draws = 24);
};

}  // namespace vaquita::test
