// The combiners' arithmetic, in 16-bit lanes.
// Evidence for the rounding: a console test (hwtests, tev.cpp).
// Test: "Random TEV mixes", "TEV rounding and saturation".
#include "base/simd/argb.hpp"
#include "gpu/tev/tev_kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace vaquita::core::HWY_NAMESPACE {
namespace {

/// a * (256 - c) + b * c, with c stretched onto 0..256. The sum fits 16 bits, so it does no harm
/// that the product may wrap on the way.
HWY_INLINE Halves mix(Halves a, Halves b, Halves c) {
  return ShiftLeft<8>(a) + (b - a) * stretch(c);
}

HWY_INLINE Halves rounded(Halves mixed) { return ShiftRight<8>(mixed + splat16(128)); }

HWY_INLINE Halves multiply(Halves b, Halves c) { return rounded(b * stretch(c)); }

template <class Function>
HWY_INLINE void for_each_vector(const Instruction& instruction, Batch& batch,
                                const Function& function) {
  const auto input = [&](u32 which) { return batch.temporaries[instruction.in[which]].data(); };
  const u16* a = input(0);
  const u16* b = input(1);
  const u16* c = input(2);
  const u16* d = input(3);
  u16* out = batch.temporaries[instruction.out[0]].data();
  for (u32 i = 0, count = batch.pixel_count(); i < count; i += 2 * lanes) {
    store(function(load(a + i), load(b + i), load(c + i), load(d + i)), out + i);
  }
}

/// (d + bias +- mix(a, b, c)) * scale. A scale of 2 or 4 applies to the mix before it is rounded,
/// and a scale of a half applies last, with no rounding at all.
void combine(const Instruction& instruction, Batch& batch) {
  const Arithmetic how = instruction.arithmetic;
  const bool halve = how.scale == TevScale::half;
  const int gain = halve ? 0 : static_cast<int>(how.scale);
  const Halves rounding = splat16(halve ? 0 : (how.subtract ? 127 : 128) >> gain);
  const auto level = [](int value) VAQUITA_INLINE { return Set(shorts, static_cast<s16>(value)); };
  const Shorts bias = level(how.bias == TevBias::plus_half    ? 128
                            : how.bias == TevBias::minus_half ? -128
                                                              : 0);
  const Shorts scale = level(1 << gain);
  const Shorts sign = level(how.subtract ? -1 : 1);
  // Without the clamp, the result saturates to the 11 signed bits of a register.
  const Shorts lowest = level(how.clamp ? 0 : -1024);
  const Shorts highest = level(how.clamp ? 255 : 1023);
  for_each_vector(instruction, batch, [&](Halves a, Halves b, Halves c, Halves d) VAQUITA_INLINE {
    const Shorts mixed = BitCast(shorts, ShiftRightSame(mix(a, b, c) + rounding, 8 - gain));
    const Shorts sum = (BitCast(shorts, d) + bias) * scale + mixed * sign;
    return BitCast(halves, Min(Max(halve ? ShiftRight<1>(sum) : sum, lowest), highest));
  });
}

}  // namespace

void run_arithmetic(const Instruction& instruction, Batch& batch) {
  switch (instruction.operation) {
    case TevOperation::constant: {
      const Halves value =
          splat16(static_cast<u16>(batch.state->constants->values[instruction.argument]));
      return for_each_vector(instruction, batch,
                             [value](Halves, Halves, Halves, Halves)
                                 VAQUITA_INLINE { return value; });
    }
    case TevOperation::low_byte:
      return for_each_vector(instruction, batch,
                             [](Halves a, Halves, Halves, Halves)
                                 VAQUITA_INLINE { return a & splat16(0xFF); });
    case TevOperation::multiply:
      return for_each_vector(instruction, batch,
                             [](Halves, Halves b, Halves c, Halves)
                                 VAQUITA_INLINE { return multiply(b, c); });
    case TevOperation::mix:
      return for_each_vector(instruction, batch,
                             [](Halves a, Halves b, Halves c, Halves)
                                 VAQUITA_INLINE { return rounded(mix(a, b, c)); });
    case TevOperation::greater:
      return for_each_vector(instruction, batch,
                             [](Halves a, Halves b, Halves c, Halves) VAQUITA_INLINE {
                               return IfThenElse(a == b, c, IfThenElseZero(a > b, splat16(255)));
                             });
    case TevOperation::equal:
      return for_each_vector(instruction, batch,
                             [](Halves a, Halves b, Halves c, Halves)
                                 VAQUITA_INLINE { return IfThenElseZero(a == b, c); });
    default:
      return combine(instruction, batch);
  }
}

void modulate(Batch& batch, Weight weight) {
  const Argb* b = (weight == Weight::color ? batch.texels : batch.colors).data();
  const Argb* c = (weight == Weight::color ? batch.colors : batch.texels).data();
  for (std::size_t first = 0, count = batch.pixel_count(); first < count; first += block_pixels) {
    store_block(per_part([&](u32 lane) VAQUITA_INLINE {
                  return per_channel(multiply, load(b + first + lane), load(c + first + lane));
                }),
                &batch.colors[first]);
  }
}

void split_components(const Argb* colors, const std::array<Temporary, 4>& out, Batch& batch) {
  const std::array to{batch.temporaries[out[0]].data(), batch.temporaries[out[1]].data(),
                      batch.temporaries[out[2]].data(), batch.temporaries[out[3]].data()};
  for (u32 i = 0, count = batch.pixel_count(); i < count; i += 2 * lanes) {
    const Words first = load(colors + i);
    const Words second = load(colors + i + lanes);
    const Halves green_blue =
        OddEven(BitCast(halves, ShiftLeft<16>(second)), BitCast(halves, first));
    const Halves alpha_red =
        OddEven(BitCast(halves, second), BitCast(halves, ShiftRight<16>(first)));
    store(alpha_red & splat16(0xFF), to[0] + i);
    store(ShiftRight<8>(green_blue), to[1] + i);
    store(green_blue & splat16(0xFF), to[2] + i);
    store(ShiftRight<8>(alpha_red), to[3] + i);
  }
}

void join_components(const std::array<Temporary, 4>& in, Batch& batch, Argb* colors) {
  const std::array from{batch.temporaries[in[0]].data(), batch.temporaries[in[1]].data(),
                        batch.temporaries[in[2]].data(), batch.temporaries[in[3]].data()};
  for (u32 i = 0, count = batch.pixel_count(); i < count; i += 2 * lanes) {
    const Halves green_blue = ShiftLeft<8>(load(from[1] + i)) | load(from[2] + i);
    const Halves alpha_red = ShiftLeft<8>(load(from[3] + i)) | load(from[0] + i);
    store(BitCast(words,
                  OddEven(BitCast(halves, ShiftLeft<16>(BitCast(words, alpha_red))), green_blue)),
          colors + i);
    store(BitCast(words,
                  OddEven(alpha_red, BitCast(halves, ShiftRight<16>(BitCast(words, green_blue))))),
          colors + i + lanes);
  }
}

}  // namespace vaquita::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
