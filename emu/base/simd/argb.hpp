// Arithmetic on vectors of 0xAARRGGBB pixels, the form in which colours pass between stages.
#pragma once

#include "base/simd/rows.hpp"

HWY_BEFORE_NAMESPACE();
namespace vaquita::core::HWY_NAMESPACE {

/// Pixels with each channel widened to 16 bits where it lies, which takes no shuffle.
struct Wide {
  Halves red_blue;
  Halves alpha_green;
};

HWY_INLINE Wide widen(Words pixels) {
  const Halves both = BitCast(halves, pixels);
  return {both & splat16(0xFF), ShiftRight<8>(both)};
}

/// Applies `operation` to every channel of its pixels. Its results must fit in a byte.
template <class Operation, class... Pixels>
HWY_INLINE Words per_channel(const Operation& operation, Pixels... pixels) {
  return BitCast(words, operation(widen(pixels).red_blue...) |
                            ShiftLeft<8>(operation(widen(pixels).alpha_green...)));
}

/// Stretches 0..255 onto 0..256, so that a shift can stand in for the division by 255.
template <class V>
HWY_INLINE V stretch(V weight) {
  return weight + ShiftRight<7>(weight);
}

/// (a * (256 - weight) + b * weight) / 256 in every channel, rounded down.
HWY_INLINE Words mix_pixels(Words a, Words b, const Wide& weights) {
  // The high byte of each product is what has to be added to `a`, modulo 256.
  const Halves red_blue = (widen(b).red_blue - widen(a).red_blue) * weights.red_blue;
  const Halves alpha_green = (widen(b).alpha_green - widen(a).alpha_green) * weights.alpha_green;
  const Halves change = ShiftRight<8>(red_blue) | AndNot(splat16(0xFF), alpha_green);
  return BitCast(words, BitCast(octets, a) + BitCast(octets, change));
}

/// The same with one weight for a whole pixel, which is in both of its halves.
HWY_INLINE Words mix_pixels(Words a, Words b, Halves weight) {
  return mix_pixels(a, b, Wide{weight, weight});
}

/// The low half of each lane, in both of its halves.
HWY_INLINE Halves in_both_halves(Ints value) {
  static constexpr auto low_half = byte_table([](u32 byte) { return byte & ~2U; });
  return BitCast(halves, shuffle_bytes(value, low_half));
}

HWY_INLINE Words with_alpha_of(Words alpha, Words color) {
  return (alpha & splat(alpha_bits)) | AndNot(splat(alpha_bits), color);
}

HWY_INLINE Ints alpha_of(Words pixels) { return BitCast(ints, ShiftRight<24>(pixels)); }

template <int Shift>
HWY_INLINE Ints channel_at(Words pixels) {
  return BitCast(ints, ShiftRight<Shift>(pixels)) & splat(0xFF);
}

/// Red, green, blue and alpha, each from 0 to 255.
HWY_INLINE Four<Ints> channels_of(Words pixels) {
  return {channel_at<16>(pixels), channel_at<8>(pixels), channel_at<0>(pixels), alpha_of(pixels)};
}

/// Saturates each channel.
HWY_INLINE Words pixels_of(Ints red, Ints green, Ints blue, Ints alpha) {
  return saturated_bytes(blue, green, red, alpha);
}

HWY_INLINE Ints to_byte(Floats value) { return truncate(clamp(value, 0.0F, 255.0F)); }

}  // namespace vaquita::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
