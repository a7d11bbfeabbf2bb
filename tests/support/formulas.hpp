// The hardware's arithmetic as plain scalar formulas: the oracles that several suites share.
#pragma once

#include <array>
#include <cmath>
#include <vaquita/registers/enums.hpp>

namespace vaquita::test {

/// Red, green, blue and alpha, with room for intermediate results.
using Channels = std::array<int, 4>;

constexpr Channels channels(Rgba8 color) { return {color.r, color.g, color.b, color.a}; }

/// The colour whose channels are `channel(0)` to `channel(3)`, modulo 256.
constexpr Rgba8 make_color(auto&& channel) {
  return {static_cast<u8>(channel(0)), static_cast<u8>(channel(1)), static_cast<u8>(channel(2)),
          static_cast<u8>(channel(3))};
}

constexpr Rgba8 grey(int level) {
  return make_color([&](int c) { return c == 3 ? 255 : level; });
}

/// As an EFB without alpha gives it back.
constexpr Rgba8 opaque(Rgba8 color) { return {color.r, color.g, color.b}; }

/// The low `bits` bits of a value, widened to eight by repeating them.
constexpr u8 widen(u32 value, int bits) {
  u32 repeated = 0;
  for (int copy = 0; copy < 3; ++copy) repeated = repeated << bits | value % (1U << bits);
  return static_cast<u8>(repeated >> (3 * bits - 8));
}

constexpr Rgba8 from_rgb565(u32 word) {
  return {widen(word >> 11, 5), widen(word >> 5, 6), widen(word, 5)};
}

/// What comes back after an undithered write.
constexpr Rgba8 stored_as(PixelFormat format, Rgba8 color) {
  if (format == PixelFormat::rgba6_z24)
    return make_color([&](int c) { return widen(channels(color)[c] >> 2, 6); });
  if (format == PixelFormat::rgb565_z16)
    return {widen(color.r >> 3, 5), widen(color.g >> 2, 6), widen(color.b >> 3, 5)};
  return opaque(color);
}

/// Maps 0 to 255 onto 0 to 256.
constexpr int weight(int factor) { return factor + factor / 128; }

constexpr bool holds(Compare compare, u32 incoming, u32 other) {
  const std::array results{false,
                           (incoming < other),
                           incoming == other,
                           incoming <= other,
                           (incoming > other),
                           incoming != other,
                           incoming >= other,
                           true};
  return results[static_cast<u32>(compare)];
}

/// Saturates a TEV result as a combiner does.
constexpr int tev_saturate(int value, bool clamp) {
  return clamp ? std::clamp(value, 0, 255) : std::clamp(value, -1024, 1023);
}

/// One channel of a bp::TevColor or bp::TevAlpha that is not in compare mode.
constexpr int tev_arithmetic(const auto& combiner, int a, int b, int c, int d) {
  const int mix = (a & 255) * (256 - weight(c & 255)) + (b & 255) * weight(c & 255);
  const int base = d + std::array{0, 128, -128}[static_cast<u32>(combiner.bias)];
  if (combiner.scale == TevScale::half)
    return tev_saturate((base + (combiner.subtract ? -1 : 1) * (mix / 256)) >> 1, combiner.clamp);
  const int k = 1 << static_cast<int>(combiner.scale);
  const int term = combiner.subtract ? -((k * mix + 127) / 256) : (k * mix + 128) / 256;
  return tev_saturate(k * base + term, combiner.clamp);
}

/// Channel `c` of a konst selector. Alpha is channel 3.
constexpr int konst_value(Konst selector, const std::array<Rgba8, 4>& konsts, int c) {
  const auto code = static_cast<u32>(selector);
  if (code < 8) return std::array{255, 223, 191, 159, 128, 96, 64, 32}[code];
  if (code < 12) return 0;
  if (code < 16) return c == 3 ? 0 : channels(konsts[code % 4])[c];
  return channels(konsts[code % 4])[(code - 16) / 4];
}

/// One texel of the CMPR block that starts at `block`.
constexpr Rgba8 cmpr_texel(const u8* block, int x, int y) {
  const u32 first = read_big_endian<2>(block);
  const u32 second = read_big_endian<2>(block + 2);
  const Channels p = channels(from_rgb565(first));
  const Channels q = channels(from_rgb565(second));
  const int index = block[4 + y] >> (6 - 2 * x) & 3;
  const int eighths = (first > second ? std::array{8, 0, 5, 3} : std::array{8, 0, 4, 4})[index];
  Rgba8 texel = make_color([&](int c) { return (eighths * p[c] + (8 - eighths) * q[c]) / 8; });
  if (first <= second && index == 3) texel.a = 0;
  return texel;
}

constexpr Rgba8 cmpr_texel(ByteSpan texture, int width, int x, int y) {
  const int tile = y / 8 * ((width + 7) / 8) + x / 8;
  return cmpr_texel(&texture[32 * tile + 8 * (y / 4 % 2 * 2 + x / 4 % 2)], x % 4, y % 4);
}

/// Y, U and V in the places of red, green and blue.
constexpr Rgba8 to_yuv(Rgba8 c) {
  return {static_cast<u8>(16 + ((66 * c.r + 129 * c.g + 25 * c.b + 128) >> 8)),
          static_cast<u8>(128 + ((-38 * c.r - 74 * c.g + 112 * c.b + 128) >> 8)),
          static_cast<u8>(128 + ((112 * c.r - 94 * c.g - 18 * c.b + 128) >> 8)), c.a};
}

inline int apply_gamma(Gamma gamma, int level) {
  const double exponent = std::array{1.0, 1.7, 2.2, 2.2}[static_cast<u32>(gamma)];
  return static_cast<int>(std::lround(255 * std::pow(level / 255.0, 1 / exponent)));
}

/// A copy's vertical filter and gamma, given the total weight of each of the three rows.
inline Rgba8 filter_rows(const std::array<Rgba8, 3>& rows, const std::array<int, 3>& weights,
                         Gamma gamma) {
  return make_color([&](int c) {
    if (c == 3) return int{rows[1].a};
    int sum = 0;
    for (int row = 0; row < 3; ++row) sum += weights[row] * channels(rows[row])[c];
    return apply_gamma(gamma, std::min(255, sum / 64 % 512));
  });
}

}  // namespace vaquita::test
