// Wrapping: from a coordinate to the texels round it, within one mip level.
#pragma once

#include "gpu/texture/bilinear.hpp"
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
    store_weights(x, y, out, index);
  }

  s32 width_;
  s32 height_;
  u32 pitch_;
  u32 strip_step_;  ///< What each strip to the left adds to an entry, besides its columns.
  Wrap wrap_s_;
  Wrap wrap_t_;
};

}  // namespace vaquita::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
