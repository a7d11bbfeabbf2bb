// Wrapping and bilinear filtering within one mip level. Nearest sampling is the same filter with
// all the weight on one texel.
#pragma once

#include "base/simd/argb.hpp"
#include "gpu/handoff/batch.hpp"
#include "gpu/handoff/varyings.hpp"
#include "gpu/texture/sampler.hpp"

HWY_BEFORE_NAMESPACE();
namespace vaquita::core::HWY_NAMESPACE {

// Only some instruction sets can shift each lane by its own amount, so a mip level that all lanes
// share is kept as a number.
HWY_INLINE Ints shift_right(Ints value, Ints level) { return value >> level; }
HWY_INLINE Ints shift_right(Ints value, s32 level) { return ShiftRightSame(value, level); }
HWY_INLINE Ints in_each_lane(Ints level) { return level; }
HWY_INLINE Ints in_each_lane(s32 level) { return splat(level); }

/// From a coordinate in a level to the position of its first texel, with the weight of the next as
/// fraction. Folding the position is the same as wrapping both texels' indices. `size` is the top
/// level's.
HWY_INLINE Ints wrapped_position(Wrap wrap, Ints coordinate, s32 size, const auto& at_level,
                                 Choice linear) {
  const Ints position = at_level(coordinate) - IfThenElseZero(linear, splat(texel_unit / 2));
  const Ints kept_bits = VecFromMask(ints, linear) | splat(-texel_unit);
  // A size that repeats or mirrors is a power of two, and stays one texel in the last levels.
  const Ints in_period = at_level(splat(size * texel_unit - 1)) | splat(texel_unit - 1);
  if (wrap == Wrap::repeat) return position & (kept_bits & in_period);
  const Ints last = ShiftLeft<texel_fraction_bits>(at_level(splat(size)) - splat(1));
  if (wrap != Wrap::mirror) return Max(Min(position & kept_bits, last), Zero(ints));
  const Ints period = in_period + splat(1);
  const Ints folded = position & kept_bits & (period + in_period);
  return Max(Min(Min(folded, last + period - folded), last), Zero(ints));
}

/// Where each pixel's four texels are, and how to weigh them. fx and fy are the fractions of its
/// position, in 1/128.
struct Footprints {
  /// The index of the DecodedTexture entry of the upper left texel.
  alignas(64) PerPixel<u32> entry;
  /// Four bytes, from the lowest: 128 - fy, fy, 128 - fy, fy.
  PerPixel<u32> vertical;
  /// Two halves, from the lower: 4 * (128 - fx), 4 * fx. The factor of 4 makes the weights of the
  /// four texels add up to 2^16, so that the filtered value is a whole byte of their sum.
  PerPixel<u32> horizontal;
};

/// Turns coordinates into Footprints. It is a copy of what that takes from the Sampler, which the
/// compiler can keep in registers.
class Addressing {
 public:
  explicit Addressing(const Sampler& sampler)
      : width_(static_cast<s32>(sampler.texture->width())),
        height_(static_cast<s32>(sampler.texture->height())),
        pitch_(sampler.texture->pitch()),
        strip_step_(sampler.texture->layout() == TexelLayout::strips
                        ? sampler.texture->entries_per_strip() - strip_width
                        : 0),
        wrap_s_(sampler.mode.wrap_s),
        wrap_t_(sampler.mode.wrap_t) {}

  /// Calls `use(addressing)`. The commonest wraps get a call of their own in which they are
  /// constants, so the compiler drops the tests for them.
  HWY_INLINE void with_known_wraps(const auto& use) const {
    const auto known = [this](Wrap wrap) VAQUITA_INLINE {
      Addressing copy = *this;
      copy.wrap_s_ = copy.wrap_t_ = wrap;
      return copy;
    };
    if (wrap_s_ == Wrap::repeat && wrap_t_ == Wrap::repeat) return use(known(Wrap::repeat));
    if (wrap_s_ == Wrap::clamp && wrap_t_ == Wrap::clamp) return use(known(Wrap::clamp));
    use(*this);
  }

  /// x and y within a level, in 1/128 of its texels. `level` has one for each lane, or one for all.
  HWY_INLINE std::array<Ints, 2> position(Ints u, Ints v, auto level, Choice linear) const {
    const auto shrunk = [level](Ints value) VAQUITA_INLINE { return shift_right(value, level); };
    return {wrapped_position(wrap_s_, u, width_, shrunk, linear),
            wrapped_position(wrap_t_, v, height_, shrunk, linear)};
  }

  HWY_INLINE void at_level(Ints u, Ints v, auto level, Choice linear, Footprints& out,
                           std::size_t index) const {
    const auto [x, y] = position(u, v, level, linear);
    // This is DecodedTexture::first_row.
    const Ints first_row =
        splat(2 * height_) - shift_right(splat(2 * height_), level) + in_each_lane(level);
    store_footprints(x, y, first_row, out, index);
  }

  HWY_INLINE void at_top_level(Ints u, Ints v, Choice linear, Footprints& out,
                               std::size_t index) const {
    const auto whole = [](Ints value) VAQUITA_INLINE { return value; };
    store_footprints(wrapped_position(wrap_s_, u, width_, whole, linear),
                     wrapped_position(wrap_t_, v, height_, whole, linear), Zero(ints), out, index);
  }

 private:
  HWY_INLINE void store_footprints(Ints x, Ints y, Ints first_row, Footprints& out,
                                   std::size_t index) const {
    // All these factors fit 16 bits, and that multiplication is the faster one.
    const auto times = [](Ints value, u32 factor) VAQUITA_INLINE {
      return dot_halves(BitCast(words, value), splat(factor));
    };
    const Ints column = ShiftRight<texel_fraction_bits>(x);
    Ints entry = times(ShiftRight<texel_fraction_bits>(y) + first_row, pitch_) + column;
    if (strip_step_ != 0) {
      // There is no vector division. This reciprocal is exact for any column.
      const Ints strip = ShiftRight<16>(times(column, (1 << 16) / strip_width + 1));
      entry = entry + times(strip, strip_step_);
    }
    store(BitCast(words, entry), &out.entry[index]);

    // fy goes into all four bytes. Two of them then become 128 - fy, which is fy with its seven
    // bits inverted, plus one.
    static constexpr auto repeat_low_byte = byte_table([](u32 byte) { return byte & ~3U; });
    const Words fy = shuffle_bytes(BitCast(words, y), repeat_low_byte) & splat(0x7F7F'7F7FU);
    store((fy ^ splat(0x007F'007FU)) + splat(0x0001'0001U), &out.vertical[index]);

    const Halves fx = in_both_halves(x & splat(texel_unit - 1));
    const Halves minus_and_plus_4 = BitCast(halves, splat(0x0004'FFFCU));
    store(BitCast(words, fx * minus_and_plus_4 + BitCast(halves, splat(4 * texel_unit))),
          &out.horizontal[index]);
  }

  s32 width_;
  s32 height_;
  u32 pitch_;
  u32 strip_step_;  ///< What each strip to the left adds to an entry, besides its columns.
  Wrap wrap_s_;
  Wrap wrap_t_;
};

/// Filters the vector of pixels from `first` on. The sums are exact, and are rounded down once.
///
/// Each 128 bits of a vector work on one pixel at a time. Below, the footprint's upper texels are 0
/// and 1, and 2 and 3 lie under them.
///
///   paired       B0 B2 G0 G2 R0 R2 A0 A2 B1 B3 G1 G3 R1 R3 A1 A3    one load
///   or strips    B0 G0 R0 A0 B1 G1 R1 A1 B2 G2 R2 A2 B3 G3 R3 A3    two loads
///   by_channel   B0 B2 B1 B3|G0 G2 G1 G3|R0 R2 R1 R3|A0 A2 A1 A3
///   dot_bytes    left  right|left  right|left  right|left  right    by the vertical weights
///   dot_halves   .  .  B  . |.  .  G  . |.  .  R  . |.  .  A  .     by the horizontal weights
///   into_place   B  G  R  A  in the pixel's own lane, and zeros in the other three
template <TexelLayout Layout>
HWY_INLINE Words filter(const u8* entries, const Footprints& footprints, std::size_t first) {
  const Words vertical = load(&footprints.vertical[first]);
  const Words horizontal = load(&footprints.horizontal[first]);
  const u32* entry = &footprints.entry[first];
  const auto footprint = [&](u32 first_lane) VAQUITA_INLINE {
    const auto load_at = [&](std::size_t offset) VAQUITA_INLINE {
      const auto address = [&](u32 lane) {
        return entries + entry_size(Layout) * entry[lane] + offset;
      };
      return load_rows(address, first_lane);
    };
    if constexpr (Layout == TexelLayout::paired) return load_at(0);
    // The second load ends with the lower texels, so neither reads a cache line that is not needed.
    constexpr ScalableTag<u64> pairs;
    return BitCast(words, OddEven(BitCast(pairs, load_at(entry_size(Layout) * (strip_width - 1))),
                                  BitCast(pairs, load_at(0))));
  };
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
    const Words texels = shuffle_bytes(footprint(Lane), by_channel);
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

}  // namespace vaquita::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
