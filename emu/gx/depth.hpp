// The 16-bit depth encodings. All but the linear one are small floating-point formats, whose
// exponent counts the leading ones of the depth, and so spend their precision on distant surfaces.
#pragma once

#include <bit>
#include <vaquita/registers/declaration.hpp>
#include <vaquita/registers/enums.hpp>

namespace vaquita {

inline constexpr u32 max_depth = 0xFF'FFFF;

struct DepthCodec {
  int mantissa_bits = 16;
  int max_exponent = 0;

  constexpr explicit DepthCodec(DepthEncoding encoding) {
    if (encoding == DepthEncoding::near) *this = {14, 3};
    if (encoding == DepthEncoding::mid) *this = {13, 7};
    if (encoding == DepthEncoding::far) *this = {12, 12};
  }

  /// How many low bits a depth with this exponent loses.
  constexpr int dropped_bits(int exponent) const {
    return 24 - mantissa_bits - std::min(exponent + 1, max_exponent);
  }
  constexpr u16 compress(u32 depth) const {
    const int exponent = std::min(std::countl_one(depth << 8), max_exponent);
    const u32 mantissa = depth >> dropped_bits(exponent) & low_bits(mantissa_bits);
    return static_cast<u16>(static_cast<u32>(exponent) << mantissa_bits | mantissa);
  }
  constexpr u32 expand(u16 code) const {
    const int exponent = std::min(code >> mantissa_bits, max_exponent);
    const u32 leading_ones = max_depth & ~(max_depth >> exponent);
    const u32 mantissa = code & low_bits(mantissa_bits);
    return leading_ones | mantissa << dropped_bits(exponent);
  }

 private:
  constexpr DepthCodec(int mantissa, int exponent)
      : mantissa_bits(mantissa), max_exponent(exponent) {}
};

}  // namespace vaquita
