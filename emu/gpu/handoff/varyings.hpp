#pragma once

#include <bit>
#include <vaquita/registers/declaration.hpp>

namespace vaquita::core {

/// The attributes that a triangle carries to its pixels, one Row for each set bit: the colour
/// channels, then the texture coordinates. A colour has the order of an Argb's bytes: blue first.
struct Varyings {
  u8 colors = 0;
  u8 coords = 0;

  /// Both colour channels, and the first `coord_count` coordinates.
  static Varyings all(u32 coord_count) {
    return {0b11, static_cast<u8>(low_bits(static_cast<int>(coord_count)))};
  }
  void add_color(u32 channel) { colors |= static_cast<u8>(1U << channel); }
  void add_coord(u32 coord) { coords |= static_cast<u8>(1U << coord); }

  /// Those of the coordinates that `is_wanted(coord)`, with a bit for each.
  u32 coords_where(const auto& is_wanted) const {
    u32 wanted = 0;
    for (u32 rest = coords; rest != 0; rest &= rest - 1)
      wanted |= is_wanted(std::countr_zero(rest)) ? rest & (0 - rest) : 0;
    return wanted;
  }
  u32 color_count() const { return color_row(2); }
  u32 count() const { return coord_row(8); }
  u32 color_row(u32 channel) const {
    return std::popcount(colors & low_bits(static_cast<int>(channel)));
  }
  u32 coord_row(u32 coord) const {
    return color_count() + std::popcount(coords & low_bits(static_cast<int>(coord)));
  }

  friend bool operator==(Varyings, Varyings) = default;
};

/// Texture coordinates reach the sampler in 1/128 of a texel, which comments call sampler units.
inline constexpr int texel_fraction_bits = 7;
inline constexpr int texel_unit = 1 << texel_fraction_bits;

}  // namespace vaquita::core
