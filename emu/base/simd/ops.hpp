// The vocabulary of the vector kernels.
//
// Every file that includes this one is compiled once for each SIMD target, into a namespace of that
// target's name (see emu/gpu/CMakeLists.txt). A vector has 4, 8 or 16 lanes of 32 bits, and no
// result may depend on which. Empty braces do not clear a vector on NEON, so use Zero.
#pragma once

#include <hwy/highway.h>

#include <array>
#include <vaquita/base/types.hpp>

#include "base/simd/block.hpp"
#include "base/simd/wasm.hpp"

/// For lambdas, which would otherwise be left as calls with their vectors in memory.
#define VAQUITA_INLINE __attribute__((always_inline))

#if HWY_TARGET == HWY_AVX3
#define VAQUITA_X86(operation) _mm512_##operation
#elif HWY_TARGET == HWY_AVX2
#define VAQUITA_X86(operation) _mm256_##operation
#elif HWY_TARGET == HWY_SSSE3
#define VAQUITA_X86(operation) _mm_##operation
#endif

HWY_BEFORE_NAMESPACE();
namespace vaquita::core::HWY_NAMESPACE {

using namespace hwy::HWY_NAMESPACE;

// Highway names a kind of vector by a tag. Each tag here has a vector type of the same name.
inline constexpr ScalableTag<float> floats{};
inline constexpr ScalableTag<s32> ints{};
inline constexpr ScalableTag<u32> words{};
inline constexpr ScalableTag<s16> shorts{};
inline constexpr ScalableTag<u16> halves{};
inline constexpr ScalableTag<u8> octets{};

using Floats = Vec<ScalableTag<float>>;
using Ints = Vec<ScalableTag<s32>>;
using Words = Vec<ScalableTag<u32>>;
using Shorts = Vec<ScalableTag<s16>>;
using Halves = Vec<ScalableTag<u16>>;
using Choice = Mask<ScalableTag<s32>>;  ///< A yes or a no for each 32-bit lane.

inline constexpr u32 lanes = HWY_MAX_BYTES / 4;
/// How many vectors the pixels of one block fill.
inline constexpr u32 block_parts = block_pixels / lanes;

/// A value for each pixel of a block.
template <class V>
using Block = std::array<V, block_parts>;

/// Calls `part(lane)` with the first lane of each vector of a block, and gathers the results. Work
/// that the vectors have in common is done only once, as long as `part` stores nothing.
template <class Part>
HWY_INLINE auto per_part(const Part& part) -> Block<decltype(part(0U))> {
  if constexpr (block_parts == 1) {
    return {part(0U)};
  } else if constexpr (block_parts == 2) {
    return {part(0U), part(lanes)};
  } else {
    return {part(0U), part(lanes), part(2 * lanes), part(3 * lanes)};
  }
}

#if HWY_TARGET == HWY_EMU128
// Where an instruction would give infinity, Highway's plain C++ gives zero for a division, and the
// greatest float for a double that does not fit. Overloading prefers these to its templates.
HWY_INLINE Floats operator/(Floats a, Floats b) {
  for (u32 lane = 0; lane < 4; ++lane) a.raw[lane] /= b.raw[lane];
  return a;
}
HWY_INLINE Vec128<double> operator/(Vec128<double> a, Vec128<double> b) {
  for (u32 lane = 0; lane < 2; ++lane) a.raw[lane] /= b.raw[lane];
  return a;
}
// NOLINTNEXTLINE(readability-identifier-naming)
HWY_INLINE Vec128<float, 2> DemoteTo(Half<ScalableTag<float>> /*half*/, Vec128<double> wide) {
  Vec128<float, 2> narrow;
  for (u32 lane = 0; lane < 2; ++lane) narrow.raw[lane] = static_cast<float>(wide.raw[lane]);
  return narrow;
}
#endif

// The same value in every lane.
HWY_INLINE Floats splat(float value) { return Set(floats, value); }
HWY_INLINE Ints splat(s32 value) { return Set(ints, value); }
HWY_INLINE Words splat(u32 value) { return Set(words, value); }
HWY_INLINE Halves splat16(u32 value) { return Set(halves, static_cast<u16>(value)); }
template <class T>
HWY_INLINE auto splat_block(T value) {
  return per_part([value](u32) VAQUITA_INLINE { return splat(value); });
}

template <class T>
HWY_INLINE auto load(const T* from) {
  return LoadU(ScalableTag<T>(), from);
}
template <class V, class T>
HWY_INLINE void store(V vector, T* to) {
  StoreU(vector, ScalableTag<T>(), to);
}
template <class T>
HWY_INLINE auto load_block(const T* from) {
  return per_part([from](u32 lane) VAQUITA_INLINE { return load(from + lane); });
}
template <class V, class T>
HWY_INLINE void store_block(const Block<V>& block, T* to) {
  for (u32 part = 0; part < block_parts; ++part) store(block[part], to + part * lanes);
}
template <class V>
HWY_INLINE V choose(Choice which, V yes, V no) {
  return IfThenElse(RebindMask(DFromV<V>(), which), yes, no);
}
template <class V, class T>
HWY_INLINE void store_where(Choice which, V vector, T* to) {
  store(choose(which, vector, load(to)), to);
}

/// `value` if it is greater than `low`, and otherwise `low`, so a NaN value gives `low`. Use it for
/// floats in place of Max, which treats NaNs and the two zeros differently on each instruction set.
template <class V>
HWY_INLINE V at_least(V value, V low) {
#ifndef VAQUITA_X86
  if constexpr (hwy::IsFloat<TFromV<V>>()) return IfThenElse(value > low, value, low);
#endif
  return Max(value, low);
}

/// Clamps, turning NaN into `low`.
template <class V, class T>
HWY_INLINE V clamp(V value, T low, T high) {
  return Min(at_least(value, splat(low)), splat(high));
}

HWY_INLINE Floats to_float(Ints value) { return ConvertTo(floats, value); }

/// Bit n is set if lane n is chosen.
template <class M>
HWY_INLINE u32 bits_of(M which) {
#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_SSSE3
  // Highway's way goes through a byte, which costs two more instructions.
  const Floats signs = VecFromMask(floats, RebindMask(floats, which));
  return static_cast<u32>(VAQUITA_X86(movemask_ps)(signs.raw));
#else
  u64 bits = 0;
  StoreMaskBits(ints, RebindMask(ints, which), reinterpret_cast<u8*>(&bits));
  return static_cast<u32>(bits);
#endif
}
HWY_INLINE u32 negative_lanes(Ints value) { return bits_of(value < Zero(ints)); }
HWY_INLINE u32 bits_of(const Block<Choice>& which) {
  u32 bits = 0;
  for (u32 part = 0; part < block_parts; ++part) bits |= bits_of(which[part]) << part * lanes;
  return bits;
}
/// The lanes, from `first` on, of a mask with a bit for each pixel of a block.
HWY_INLINE Choice lanes_of(u32 bits, u32 first) {
  static constexpr auto lane_bits = per_lane<s32>([](u32 lane) { return 1 << lane; });
  if constexpr (lanes < block_pixels)
    return TestBit(splat(static_cast<s32>(bits)), load(&lane_bits[first]));
  const u64 bytes = bits;
  return LoadMaskBits(ints, reinterpret_cast<const u8*>(&bytes));
}

/// Sixteen byte indices, repeated to fill a vector.
using ByteTable = std::array<u8, 4 * lanes>;

constexpr ByteTable byte_table(auto index_at) {
  ByteTable table{};
  for (u32 byte = 0; byte < table.size(); ++byte)
    table[byte] = static_cast<u8>(index_at(byte % 16));
  return table;
}

/// The entry of a ByteTable that gives zero.
inline constexpr u32 zero_byte = 0x80;

/// Rearranges the bytes of every 128 bits.
template <class V>
HWY_INLINE V shuffle_bytes(V vector, const ByteTable& order) {
  return BitCast(DFromV<V>(), TableLookupBytesOr0(BitCast(octets, vector), load(order.data())));
}

/// Transposes the 4x4 bytes of every 128 bits.
HWY_INLINE Words transpose_bytes(Words rows) {
  static constexpr auto order = byte_table([](u32 byte) { return byte % 4 * 4 + byte / 4; });
  return shuffle_bytes(rows, order);
}

// Three operations that Highway 1.0.3 lacks, or pads with checks that we do not need. The portable
// forms define them, and tests/base holds the x86 instructions to those.
namespace portable {

/// Rounds toward zero. NaN, and whatever does not fit, becomes INT32_MIN.
HWY_INLINE Ints truncate(Floats value) {
  // ConvertTo saturates, which is right for values that are too low.
  const Choice is_low_enough = RebindMask(ints, value < splat(0x1p31F));
  return ConvertTo(ints, choose(is_low_enough, value, splat(-0x1p31F)));
}

/// For each 32 bits: the sum of the two products of signed halves.
HWY_INLINE Ints dot_halves(Words left, Words right) {
  const Ints a = BitCast(ints, left);
  const Ints b = BitCast(ints, right);
  return ShiftRight<16>(ShiftLeft<16>(a)) * ShiftRight<16>(ShiftLeft<16>(b)) +
         ShiftRight<16>(a) * ShiftRight<16>(b);
}

/// Every 128 bits of the result hold the lanes of `first` to `fourth` that lie there, in that
/// order, each saturated to a byte.
HWY_INLINE Words narrow_rows(Ints first, Ints second, Ints third, Ints fourth) {
  return transpose_bytes(
      BitCast(words, Or3(clamp(first, 0, 255), ShiftLeft<8>(clamp(second, 0, 255)),
                         ShiftLeft<16>(clamp(third, 0, 255))) |
                         ShiftLeft<24>(clamp(fourth, 0, 255))));
}

}  // namespace portable

#ifdef VAQUITA_X86
HWY_INLINE Ints truncate(Floats value) { return Ints{VAQUITA_X86(cvttps_epi32)(value.raw)}; }
HWY_INLINE Ints dot_halves(Words left, Words right) {
  return Ints{VAQUITA_X86(madd_epi16)(left.raw, right.raw)};
}
HWY_INLINE Words narrow_rows(Ints first, Ints second, Ints third, Ints fourth) {
  return Words{VAQUITA_X86(packus_epi16)(VAQUITA_X86(packs_epi32)(first.raw, second.raw),
                                         VAQUITA_X86(packs_epi32)(third.raw, fourth.raw))};
}
#elif HWY_TARGET == HWY_WASM
using portable::truncate;
HWY_INLINE Ints dot_halves(Words left, Words right) {
  return Ints{wasm_i32x4_dot_i16x8(left.raw, right.raw)};
}
HWY_INLINE Words narrow_rows(Ints first, Ints second, Ints third, Ints fourth) {
  return Words{wasm_u8x16_narrow_i16x8(wasm_i16x8_narrow_i32x4(first.raw, second.raw),
                                       wasm_i16x8_narrow_i32x4(third.raw, fourth.raw))};
}
#else
using namespace portable;
#endif

/// The bytes of each word, lowest first, are its lanes of `first` to `fourth`, each saturated to
/// 0..255.
HWY_INLINE Words saturated_bytes(Ints first, Ints second, Ints third, Ints fourth) {
  return transpose_bytes(narrow_rows(first, second, third, fourth));
}

HWY_INLINE Ints sign_extend24(Ints value) { return ShiftRight<8>(ShiftLeft<8>(value)); }

/// Truncates, and keeps the low 24 bits as a signed number.
HWY_INLINE Block<Ints> truncate_to_24_bits(const Block<Floats>& values) {
#if HWY_TARGET == HWY_WASM
  // A browser takes a dozen instructions for each vector. Adding this constant to a small whole
  // number leaves it in the low bits of the sum, which takes three.
  const Floats shifter = splat(0x1.8p23F);
  Ints greatest = Zero(ints);
  for (const Floats value : values) greatest = Max(greatest, BitCast(ints, Abs(value)));
  if (HWY_LIKELY(AllTrue(ints, greatest < BitCast(ints, splat(0x1p22F))))) {
    return per_part([&](u32 lane) VAQUITA_INLINE {
      return BitCast(ints, Trunc(values[lane / lanes]) + shifter) - BitCast(ints, shifter);
    });
  }
#endif
  return per_part([&](u32 lane)
                      VAQUITA_INLINE { return sign_extend24(truncate(values[lane / lanes])); });
}

}  // namespace vaquita::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
