#pragma once

#include <array>
#include <bit>

#include "base/simd/block.hpp"

namespace vaquita::core {

/// How many quads have 1, 2, 3 and 4 pixels covered. The four counts are the 16-bit fields of one
/// word, lowest first. That is enough for a triangle within a screen tile, and lets a block be
/// added with two table look-ups.
class QuadHistogram {
 public:
  QuadHistogram() = default;
  explicit QuadHistogram(u32 pixels) { add(pixels); }

  /// Adds a block, given a bit for each covered pixel.
  void add(u32 pixels) { counts_ += of_two_quads[pixels & top_quads] + of_two_quads[pixels >> 8]; }

  u32 quads_with(u32 pixels) const { return counts_ >> field_bits * (pixels - 1) & 0xFFFF; }
  // The top field of a product is the sum of the four counts, each times the opposite field of the
  // other factor.
  u32 quads() const { return static_cast<u32>(counts_ * 0x0001'0001'0001'0001 >> 3 * field_bits); }
  u32 pixels() const { return static_cast<u32>(counts_ * 0x0001'0002'0003'0004 >> 3 * field_bits); }

 private:
  static constexpr int field_bits = 16;
  static constexpr std::array<u64, 256> of_two_quads = [] {
    const auto of_quad = [](u32 pixels) {
      return pixels == 0 ? 0 : u64{1} << field_bits * (std::popcount(pixels) - 1);
    };
    std::array<u64, 256> table{};
    for (u32 pixels = 0; pixels < table.size(); ++pixels)
      table[pixels] = of_quad(pixels & 0xF) + of_quad(pixels >> quad_pixels);
    return table;
  }();

  u64 counts_ = 0;
};

}  // namespace vaquita::core
