// The bilinear filter. Its sums are exact, and are rounded down once. Nearest sampling is the same
// filter with all the weight on one texel.
//
// store_weights(x, y) takes the fractions of a position, fx and fy, in 1/128. filter(first) gives
// the vector of pixels from `first` on. Only x86 can multiply pairs of bytes and add them, and each
// of the two forms here is much the slower where the other is used.
#pragma once

#include "base/simd/argb.hpp"
#include "gpu/handoff/batch.hpp"
#include "gpu/handoff/varyings.hpp"
#include "gpu/texture/decoded_texture.hpp"

HWY_BEFORE_NAMESPACE();
namespace vaquita::core::HWY_NAMESPACE {

/// Where each pixel's four texels are, and how to weigh them.
struct Footprints {
  /// The index of the DecodedTexture entry of the upper left texel.
  alignas(64) PerPixel<u32> entry;
  std::array<PerPixel<u32>, 2> weights;
};

#ifdef VAQUITA_X86

/// The vertical weights are four bytes, from the lowest: 128 - fy, fy, 128 - fy, fy. The horizontal
/// ones are two halves: 4 * (128 - fx), 4 * fx. The factor of 4 makes the weights of the four
/// texels add up to 2^16, so that the filtered value is a whole byte of their sum.
HWY_INLINE void store_weights(Ints x, Ints y, Footprints& out, std::size_t index) {
  // fy goes into all four bytes. Two of them then become 128 - fy, which is fy with its seven
  // bits inverted, plus one.
  static constexpr auto repeat_low_byte = byte_table([](u32 byte) { return byte & ~3U; });
  const Words fy = shuffle_bytes(BitCast(words, y), repeat_low_byte) & splat(0x7F7F'7F7FU);
  store((fy ^ splat(0x007F'007FU)) + splat(0x0001'0001U), &out.weights[0][index]);

  const Halves fx = in_both_halves(x & splat(texel_unit - 1));
  const Halves minus_and_plus_4 = BitCast(halves, splat(0x0004'FFFCU));
  store(BitCast(words, fx * minus_and_plus_4 + BitCast(halves, splat(4 * texel_unit))),
        &out.weights[1][index]);
}

/// For each 16 bits: the sum of the two products of unsigned `weights` and signed `values`.
HWY_INLINE Words dot_bytes(Words weights, Words values) {
  return Words{VAQUITA_X86(maddubs_epi16)(weights.raw, values.raw)};
}

/// As load_rows, for footprints in strips. `entry` has the index of each pixel's upper left texel.
/// The 32 bytes from there have the upper two texels in their first quarter, and the lower two in
/// their third.
template <int FirstLane>
HWY_INLINE Words load_from_strips(const u8* entries, const u32* entry) {
  constexpr u32 row_entries = strip_width + 1;
  constexpr std::size_t size = entry_size(TexelLayout::strips);
  static_assert(size * row_entries == 16);
#if HWY_MAX_BYTES == 64
  // A load from the start of a row reaches into a second cache line less often than one from the
  // footprint does. Only AVX-512 can then pick out the four texels in one step.
  const auto rows = [&](u32 lane) VAQUITA_INLINE {
    return LoadU(Full256<u8>(), entries + size * (entry[FirstLane + lane] & ~(row_entries - 1)));
  };
  static constexpr auto places_in_first_column = per_lane<u32>(
      [](u32 lane) { return lane / 4 * 2 * row_entries + lane / 2 % 2 * row_entries + lane % 2; });
  const Words columns = Broadcast<FirstLane>(load(entry) & splat(row_entries - 1));
  return Words{_mm512_permutex2var_epi32(Combine(octets, rows(4), rows(0)).raw,
                                         (columns + load(places_in_first_column.data())).raw,
                                         Combine(octets, rows(12), rows(8)).raw)};
#else
  // Two vectors of 128 bits hold one pixel's 32 bytes. Two of 256 bits hold those of two pixels.
  const u8* first = entries + size * entry[FirstLane];
  const u8* second = lanes == 4 ? first + 16 : entries + size * entry[FirstLane + lanes / 2];
  constexpr ScalableTag<u64> quarters;
  return BitCast(
      words, ConcatEven(quarters, BitCast(quarters, load(second)), BitCast(quarters, load(first))));
#endif
}

/// Each 128 bits of a vector work on one pixel at a time. Below, the footprint's upper texels are 0
/// and 1, and 2 and 3 lie under them.
///
///   paired       B0 B2 G0 G2 R0 R2 A0 A2 B1 B3 G1 G3 R1 R3 A1 A3
///   or strips    B0 G0 R0 A0 B1 G1 R1 A1 B2 G2 R2 A2 B3 G3 R3 A3
///   by_channel   B0 B2 B1 B3|G0 G2 G1 G3|R0 R2 R1 R3|A0 A2 A1 A3
///   dot_bytes    left  right|left  right|left  right|left  right    by the vertical weights
///   dot_halves   .  .  B  . |.  .  G  . |.  .  R  . |.  .  A  .     by the horizontal weights
///   into_place   B  G  R  A  in the pixel's own lane, and zeros in the other three
template <TexelLayout Layout>
HWY_INLINE Words filter(const u8* entries, const Footprints& footprints, std::size_t first) {
  const Words vertical = load(&footprints.weights[0][first]);
  const Words horizontal = load(&footprints.weights[1][first]);
  const u32* entry = &footprints.entry[first];
  const auto address_of = [&](u32 lane) { return entries + entry_size(Layout) * entry[lane]; };
  const auto pixel = [&]<int Lane>(std::integral_constant<int, Lane>) VAQUITA_INLINE {
    static constexpr auto by_channel = byte_table([](u32 byte) {
      const u32 channel = byte / 4;
      const u32 column = byte / 2 % 2;
      const u32 row = byte % 2;
      return Layout == TexelLayout::paired ? 8 * column + 2 * channel + row
                                           : 8 * row + 4 * column + channel;
    });
    static constexpr auto into_place =
        byte_table([](u32 byte) { return byte / 4 == Lane ? byte % 4 * 4 + 2 : zero_byte; });
    const Words footprint = Layout == TexelLayout::paired ? load_rows(address_of, Lane)
                                                          : load_from_strips<Lane>(entries, entry);
    const Words texels = shuffle_bytes(footprint, by_channel);
    const Ints sums =
        dot_halves(dot_bytes(Broadcast<Lane>(vertical), texels), Broadcast<Lane>(horizontal));
    return shuffle_bytes(BitCast(words, sums), into_place);
  };
  const Words centered =
      Or3(pixel(std::integral_constant<int, 0>()), pixel(std::integral_constant<int, 1>()),
          pixel(std::integral_constant<int, 2>())) |
      pixel(std::integral_constant<int, 3>());
  return centered ^ splat(entry_offset);
}

#else

/// The weights of the left texels and those of the right: the upper's in the low half of a word,
/// and the lower's in the high half. All four add up to 2^14.
HWY_INLINE void store_weights(Ints x, Ints y, Footprints& out, std::size_t index) {
  const Halves minus_and_plus_1 = BitCast(halves, splat(0x0001'FFFFU));
  const Halves vertical = in_both_halves(y & splat(texel_unit - 1)) * minus_and_plus_1 +
                          BitCast(halves, splat(texel_unit));
  const Halves right = vertical * in_both_halves(x & splat(texel_unit - 1));
  store(BitCast(words, ShiftLeft<texel_fraction_bits>(vertical) - right), &out.weights[0][index]);
  store(BitCast(words, right), &out.weights[1][index]);
}

/// A vector works on one pixel at a time, with a channel in each lane.
template <TexelLayout Layout>
HWY_INLINE Words filter(const u8* entries, const Footprints& footprints, std::size_t first) {
  static_assert(lanes == 4);
  const auto pixel = [&](std::size_t index) VAQUITA_INLINE {
    const u8* upper = entries + entry_size(Layout) * footprints.entry[index];
    auto paired = load(upper);
    if constexpr (Layout == TexelLayout::strips) {
      const auto lower = LoadU(Full64<u8>(), upper + entry_size(Layout) * (strip_width + 1));
      paired = InterleaveLower(octets, paired, ZeroExtendVector(octets, lower));
    }
    paired = paired ^ BitCast(octets, splat(entry_offset));
    const Words left = BitCast(words, InterleaveLower(octets, paired, Zero(octets)));
    const Words right = BitCast(words, InterleaveUpper(octets, paired, Zero(octets)));
    return ShiftRight<2 * texel_fraction_bits>(
        dot_halves(left, splat(footprints.weights[0][index])) +
        dot_halves(right, splat(footprints.weights[1][index])));
  };
  return narrow_rows(pixel(first), pixel(first + 1), pixel(first + 2), pixel(first + 3));
}

#endif

}  // namespace vaquita::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
