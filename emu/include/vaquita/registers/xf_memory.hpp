// The transform unit's memory, in 32-bit words. Matrices are stored row by row.
#pragma once

#include <vaquita/base/types.hpp>

namespace vaquita::xf {

inline constexpr u32 matrices = 0x000;         ///< Position and texture matrices: 64 rows of 4.
inline constexpr u32 normal_matrices = 0x400;  ///< 32 rows of 3.
inline constexpr u32 post_matrices = 0x500;    ///< 64 rows of 4.
inline constexpr u32 lights = 0x600;           ///< 8 of LightWords.
inline constexpr u32 first_register = 0x1000;
inline constexpr u32 address_count = 0x1058;

/// Where each part of a light lies among its words. All but the colour are three floats.
struct LightWords {
  static constexpr u32 color = 3;  ///< Red in the top byte, alpha in the lowest.
  static constexpr u32 angle_attenuation = 4;
  static constexpr u32 distance_attenuation = 7;
  static constexpr u32 position = 10;
  static constexpr u32 direction = 13;
  static constexpr u32 size = 16;
};

}  // namespace vaquita::xf
