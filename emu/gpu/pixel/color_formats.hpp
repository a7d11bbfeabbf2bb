// Between ARGB and the words that the EFB stores.
#pragma once

#include "base/simd/argb.hpp"
#include "gpu/pixel/pixel_engine.hpp"

HWY_BEFORE_NAMESPACE();
namespace vaquita::core::HWY_NAMESPACE {

/// The top `Bits` bits of the channels in `channels`, repeated downwards to fill each byte.
template <int Bits>
HWY_INLINE Words repeat_top(Words pixels, u32 channels) {
  constexpr u32 top = (0xFF00U >> Bits & 0xFF) * 0x0101'0101;
  return (pixels & splat(top & channels)) | (ShiftRight<Bits>(pixels) & splat(~top & channels));
}

/// An RGBA6 word has red in its top six bits of 24, and alpha in its lowest six. The other formats
/// are stored as RGB8.
HWY_INLINE Words decode_color(PixelFormat format, Words word) {
  if (format != PixelFormat::rgba6_z24) return word | splat(alpha_bits);
  const Words spread = Or3(word & splat(0xFC'0000U), ShiftRight<2>(word) & splat(0xFC00U),
                           ShiftRight<4>(word) & splat(0xFCU));
  return repeat_top<6>(spread | ShiftLeft<26>(word), ~0U);
}

HWY_INLINE Words encode_color(PixelFormat format, Words color) {
  if (format == PixelFormat::rgb565_z16)
    return repeat_top<5>(color, 0xFF'00FF) | repeat_top<6>(color, 0xFF00);
  if (format != PixelFormat::rgba6_z24) return color;
  return Or3(color & splat(0xFC'0000U), ShiftLeft<2>(color & splat(0xFC00U)),
             ShiftLeft<4>(color & splat(0xFCU))) |
         ShiftRight<26>(color);
}

/// Readies a colour for being cut to 6 or 5 bits: c - c / 2^bits + threshold, which stays in its
/// byte. The 6-bit pattern is Dolphin's; the 5-bit one extends it to the 4x4 matrix that the
/// console's library documents.
HWY_INLINE Words dither(PixelFormat format, Words color, u32 first_lane) {
  static constexpr auto threshold = [](u32 lane) {
    constexpr std::array<std::array<u32, 4>, 4> bayer{
        {{0, 4, 1, 5}, {6, 2, 7, 3}, {1, 5, 0, 4}, {7, 3, 6, 2}}};
    return bayer[lane_y(lane)][lane_x(lane)];
  };
  static constexpr auto for_666 =
      per_lane<u32>([](u32 lane) { return threshold(lane) / 2 * 0x01'0101; });
  static constexpr auto for_565 = per_lane<u32>(
      [](u32 lane) { return threshold(lane) * 0x01'0001 + threshold(lane) / 2 * 0x100; });
  if (format == PixelFormat::rgba6_z24) {
    return color - (ShiftRight<6>(color) & splat(0x03'0303U)) + load(&for_666[first_lane]);
  }
  if (format == PixelFormat::rgb565_z16) {
    return color - (ShiftRight<5>(color) & splat(0x07'0007U)) -
           (ShiftRight<6>(color) & splat(0x300U)) + load(&for_565[first_lane]);
  }
  return color;
}

}  // namespace vaquita::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
