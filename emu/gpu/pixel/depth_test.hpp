// The depth test, on a vector of samples.
#pragma once

#include "base/simd/ops.hpp"
#include "gpu/pixel/pixel_engine.hpp"

HWY_BEFORE_NAMESPACE();
namespace vaquita::core::HWY_NAMESPACE {

HWY_INLINE Choice accepts(CompareRange comparison, Ints incoming, Ints stored) {
  return incoming - stored + splat(comparison.bias) < splat(comparison.limit);
}

/// DepthCodec::expand(DepthCodec::compress(depth)). The order of depths is that of their codes, so
/// these compare just as the codes would.
HWY_INLINE Ints narrowed_depth(const DepthCodec& codec, Ints depth) {
  // The format keeps a fixed number of bits after the depth's leading ones. The first zero is the
  // top bit of the complement, and masking off a float's mantissa leaves just that bit.
  constexpr s32 exponent_field = 0x7F80'0000;
  const Ints top_bit =
      BitCast(ints, to_float(splat(s32{max_depth}) - depth)) & splat(exponent_field);
  // The value of the lowest bit that is kept: top_bit / 2^mantissa_bits.
  const Floats step =
      BitCast(floats, top_bit) * splat(std::bit_cast<float>((127 - codec.mantissa_bits) << 23));
  return depth & Neg(Max(truncate(step), splat(1 << codec.dropped_bits(codec.max_exponent))));
}

/// Tests the lanes in `covered`, writes those that pass if writing is on, and returns them.
HWY_INLINE Choice test_depth(const DepthTest& test, Choice covered, Ints depth, u32* stored) {
  if (test.narrow) depth = narrowed_depth(test.codec, depth);
  const Ints before = BitCast(ints, load(stored));
  const Choice passed = And(covered, accepts(test.comparison, depth, before));
  if (test.write) store(BitCast(words, IfThenElse(passed, depth, before)), stored);
  return passed;
}

}  // namespace vaquita::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
