// The bit patterns of singles and doubles, and the conversions that loads and stores make.
#pragma once

#include <bit>
#include <vaquita/base/types.hpp>

namespace vaquita::console::gekko {

inline constexpr int fraction_width = 52;
inline constexpr int exponent_bias = 1023;
inline constexpr u64 sign_bit = u64{1} << 63;
inline constexpr u64 leading_one = u64{1} << fraction_width;
inline constexpr u64 fraction_mask = leading_one - 1;
inline constexpr u64 infinity_bits = u64{0x7FF} << fraction_width;
inline constexpr u64 quiet_bit = leading_one >> 1;

/// How many more bits of fraction a double has than a single, and those bits.
inline constexpr int extra_width = 29;
inline constexpr u64 extra_mask = (u64{1} << extra_width) - 1;

inline constexpr u32 single_sign_bit = 0x8000'0000;
inline constexpr u32 single_exponent_mask = 0x7F80'0000;
inline constexpr u32 single_fraction_mask = 0x007F'FFFF;
/// The exponents of the least and the greatest normal single.
inline constexpr int single_min_exponent = -126;
inline constexpr int single_max_exponent = 127;

constexpr u64 bits_of(double value) { return std::bit_cast<u64>(value); }
constexpr double from_bits(u64 bits) { return std::bit_cast<double>(bits); }
constexpr u64 magnitude_of(double value) { return bits_of(value) & ~sign_bit; }
constexpr bool is_negative(double value) { return (bits_of(value) & sign_bit) != 0; }
constexpr bool is_zero(double value) { return bits_of(value) << 1 == 0; }
constexpr bool is_infinite(double value) { return magnitude_of(value) == infinity_bits; }
constexpr bool is_nan(double value) { return magnitude_of(value) > infinity_bits; }
constexpr bool is_signalling(double value) {
  return is_nan(value) && (bits_of(value) & quiet_bit) == 0;
}
constexpr double with_sign(bool negative, u64 magnitude) {
  return from_bits((negative ? sign_bit : 0) | magnitude);
}
/// The exponent must be that of a normal double.
constexpr double power_of_two(int exponent) {
  return from_bits(static_cast<u64>(exponent + exponent_bias) << fraction_width);
}

/// A finite magnitude other than zero, as 1.fraction times 2 to the exponent.
struct Normalized {
  explicit constexpr Normalized(double value)
      : significand(bits_of(value) & fraction_mask),
        exponent(static_cast<int>(magnitude_of(value) >> fraction_width) - exponent_bias) {
    if (exponent > -exponent_bias) {
      significand |= leading_one;
    } else {
      const int shift = std::countl_zero(significand) - std::countl_zero(leading_one);
      significand <<= shift;
      exponent += 1 - shift;
    }
  }

  u64 significand;  ///< Its top bit is `leading_one`.
  int exponent;
};

/// What lfs does. The host's conversion would make a signalling NaN quiet, and the console's does
/// not.
inline double widen(u32 single) {
  if ((single & ~single_sign_bit) > single_exponent_mask) [[unlikely]] {
    const u64 fraction = u64{single & single_fraction_mask} << extra_width;
    return with_sign((single & single_sign_bit) != 0, infinity_bits | fraction);
  }
  return std::bit_cast<float>(single);
}

/// What stfs does. It picks bits and never rounds, so a double that is out of range gives nonsense.
/// Evidence: Andrew Church's console test; below the denormal singles, Dolphin.
constexpr u32 narrow(double value) {
  constexpr int least_denormal_exponent = -149;
  const u64 bits = bits_of(value);
  const auto high = static_cast<u32>(bits >> 32);
  const int exponent = static_cast<int>(magnitude_of(value) >> fraction_width) - exponent_bias;
  if (exponent >= least_denormal_exponent && exponent < single_min_exponent) [[unlikely]] {
    const int shift = extra_width + single_min_exponent - exponent;
    return (high & single_sign_bit) | static_cast<u32>(Normalized(value).significand >> shift);
  }
  constexpr u32 top_two_bits = 0xC000'0000;
  return (high & top_two_bits) | (static_cast<u32>(bits >> extra_width) & ~top_two_bits);
}

}  // namespace vaquita::console::gekko
