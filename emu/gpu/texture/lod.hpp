// The level of detail (LOD): how far a texture is shrunk at a pixel, and so which mip levels and
// which filter apply. It comes from how much the coordinates change across the pixel's quad.
#pragma once

#include "base/simd/ops.hpp"
#include "gpu/handoff/batch.hpp"
#include "gpu/handoff/varyings.hpp"
#include "gpu/texture/sampler.hpp"

HWY_BEFORE_NAMESPACE();
namespace vaquita::core::HWY_NAMESPACE {

struct LevelOfDetail {
  Ints lod;       ///< After the bias and the limits.
  Choice linear;  ///< Whether to filter within a level.

  HWY_INLINE Ints level(bool coarser) const {
    return ShiftRight<lod_fraction_bits>(lod + splat(coarser ? lod_unit - 1 : 0));
  }
  HWY_INLINE Ints finer_level() const { return level(false); }
  HWY_INLINE Ints coarser_level() const { return level(true); }
  /// The coarser level's share of the blend.
  HWY_INLINE Ints fraction() const { return lod & splat(lod_unit - 1); }
};

/// Anisotropy takes 1, 2 or 4 samples, which it calls probes.
struct Probes {
  Ints log2_count;
  Ints along_u;  ///< The longer axis of the pixel's footprint. Set only with anisotropy.
  Ints along_v;
};

struct AnisotropicDetail : LevelOfDetail {
  Probes probes;
};

/// A reader for LodRules that takes a vector of consecutive pixels.
HWY_INLINE auto pixels_from(std::size_t first) {
  return [first](const PerPixel<s32>& values) VAQUITA_INLINE { return load(&values[first]); };
}

/// What a Sampler says about the LOD, in a form that a loop can keep in registers.
class LodRules {
 public:
  HWY_INLINE explicit LodRules(const Sampler& sampler)
      : mode_(sampler.mode),
        half_height_(sampler.half_height),
        // The register holds the bias in 1/32 of a level.
        bias_(splat((mode_.lod_bias >> 1) - lod_of_one_texel)),
        magnify_linear_(splat(mode_.magnify == Filter::linear ? -1 : 0)),
        filters_differ_(splat(mode_.magnify != mode_.minify ? -1 : 0)),
        lowest_(splat(limit(sampler.lod_range.min))),
        highest_(splat(limit(sampler.lod_range.max))) {}

  /// Calls `use(rules)`. The commonest settings get a call of their own in which they are
  /// constants, so the compiler drops the tests for them.
  HWY_INLINE void with_known_method(const auto& use) const {
    if (half_height_ || mode_.bias_clamp || mode_.lod != LodMethod::edge) return use(*this);
    LodRules known = *this;
    known.half_height_ = known.mode_.bias_clamp = false;
    known.mode_.lod = LodMethod::edge;
    use(known);
  }

  /// `read` takes one vector from an array of slopes.
  template <bool Anisotropic, class Read>
  HWY_INLINE AnisotropicDetail find(const Slopes& slopes, const Read& read) const {
    const Ints u_per_x = read(slopes.u_per_x);
    const Ints v_per_x = read(slopes.v_per_x);
    Ints u_per_y = read(slopes.u_per_y);
    Ints v_per_y = read(slopes.v_per_y);
    if (half_height_) {
      u_per_y = ShiftRight<1>(u_per_y);
      v_per_y = ShiftRight<1>(v_per_y);
    }
    const Ints across = Max(Abs(u_per_x), Abs(v_per_x));
    const Ints down = Max(Abs(u_per_y), Abs(v_per_y));
    const Ints longer = Max(across, down);
    const Ints shorter = Min(across, down);
    const Ints extent = mode_.lod == LodMethod::edge
                            ? longer
                            : Max(Abs(u_per_x) + Abs(u_per_y), Abs(v_per_x) + Abs(v_per_y));

    AnisotropicDetail detail;
    Ints lod = logarithm(extent) + bias_;
    detail.probes.log2_count = Zero(ints);
    if constexpr (Anisotropic) {
      // The probes double, and the LOD falls by a level, each time that the footprint is twice as
      // long as it is wide.
      const auto at_least = [&](int log2) VAQUITA_INLINE {
        return IfThenZeroElse(longer < ShiftLeftSame(shorter, log2), splat(1));
      };
      detail.probes.log2_count =
          mode_.anisotropy == Anisotropy::x2 ? at_least(1) : at_least(1) + at_least(2);
      lod = lod - ShiftLeft<lod_fraction_bits>(detail.probes.log2_count);
      detail.probes.along_u = IfThenElse(down > across, u_per_y, u_per_x);
      detail.probes.along_v = IfThenElse(down > across, v_per_y, v_per_x);
    }
    if (mode_.bias_clamp) lod = Max(lod, logarithm(shorter) - splat(lod_of_one_texel));

    // The choice of filter comes before the limits, and the upper limit before the lower.
    // Test: "Bias comes before the limits, and the upper limit first".
    detail.linear =
        MaskFromVec(magnify_linear_ ^ IfThenElseZero(lod > Zero(ints), filters_differ_));
    detail.lod = IfThenElse(lod > highest_, highest_, Max(lod, lowest_));
    if (mode_.mip == MipFilter::nearest)
      detail.lod = (detail.lod + splat(lod_unit / 2)) & splat(-lod_unit);
    return detail;
  }

  template <class Read>
  HWY_INLINE AnisotropicDetail find(const Slopes& slopes, const Read& read) const {
    return mode_.anisotropy == Anisotropy::x1 ? find<false>(slopes, read)
                                              : find<true>(slopes, read);
  }

 private:
  /// log2 in units of the LOD, plus a constant. The bits of a float, read as an integer, are a
  /// logarithm that is linear between the powers of two.
  HWY_INLINE static Ints logarithm(Ints extent) {
    constexpr int mantissa_bits = 23;
    return ShiftRight<mantissa_bits - lod_fraction_bits>(BitCast(ints, to_float(extent)));
  }
  static constexpr s32 exponent_bias = 127;
  static constexpr s32 lod_of_one_texel = lod_unit * (exponent_bias + texel_fraction_bits);

  /// Without mipmaps, both limits are the top level.
  s32 limit(u32 lod) const { return mode_.mip == MipFilter::none ? 0 : static_cast<s32>(lod); }

  bp::TextureMode mode_;
  bool half_height_;
  Ints bias_;
  Ints magnify_linear_;
  Ints filters_differ_;
  Ints lowest_;
  Ints highest_;
};

}  // namespace vaquita::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
