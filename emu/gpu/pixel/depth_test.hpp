// The depth test, on a block of samples.
#pragma once

#include "base/simd/ops.hpp"
#include "gpu/pixel/pixel_engine.hpp"

HWY_BEFORE_NAMESPACE();
namespace vaquita::core::HWY_NAMESPACE {

HWY_INLINE Choice rejects(CompareRange comparison, Ints incoming, Ints stored) {
  return incoming + (splat(comparison.bias) - stored) > splat(comparison.limit);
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

/// Tests a block of samples but for those that are `lost` already, writes those that pass if
/// writing is on, and returns all that are lost now.
HWY_INLINE Block<Choice> test_depths(const DepthTest& test, Block<Choice> lost, Block<Ints> depths,
                                     u32* stored) {
  if (test.narrow) {
    for (Ints& depth : depths) depth = narrowed_depth(test.codec, depth);
  }
  const Block<Words> before = load_block(stored);
  for (u32 part = 0; part < block_parts; ++part)
    lost[part] =
        Or(lost[part], rejects(test.comparison, depths[part], BitCast(ints, before[part])));
  if (test.write) {
    for (u32 part = 0; part < block_parts; ++part)
      store(choose(lost[part], before[part], BitCast(words, depths[part])), stored + part * lanes);
  }
  return lost;
}

/// The same, from and to a bit for each sample that is still there.
HWY_INLINE u32 test_depths(const DepthTest& test, u32 covered, const Block<Ints>& depths,
                           u32* stored) {
  const Block<Choice> lost =
      per_part([&](u32 lane) VAQUITA_INLINE { return lanes_of(~covered, lane); });
  return bits_of(test_depths(test, lost, depths, stored)) ^ all_lanes;
}

}  // namespace vaquita::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
