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
  Ints lod;          ///< After the bias and the limits.
  Choice linear;     ///< Whether to filter within a level.
  Ints log2_probes;  ///< Anisotropy takes 1, 2 or 4 samples, which it calls probes.
  Ints along_u;      ///< The longer axis of the pixel's footprint. Set only with anisotropy.
  Ints along_v;

  HWY_INLINE Ints finer_level() const { return ShiftRight<lod_fraction_bits>(lod); }
  HWY_INLINE Ints coarser_level() const {
    return ShiftRight<lod_fraction_bits>(lod + splat(lod_unit - 1));
  }
  /// The coarser level's share of the blend.
  HWY_INLINE Ints fraction() const { return lod & splat(lod_unit - 1); }
};

/// The LOD of a step of `extent` sampler units, which is its log2 in texels. The bits of a float,
/// read as an integer, are a logarithm that is linear between the powers of two.
HWY_INLINE Ints log_texels(Ints extent) {
  constexpr int mantissa_bits = 23;
  constexpr int exponent_bias = 127;
  return ShiftRight<mantissa_bits - lod_fraction_bits>(BitCast(ints, to_float(extent))) -
         splat(lod_unit * (exponent_bias + texel_fraction_bits));
}

/// A reader for find_lod that takes a vector of consecutive pixels.
HWY_INLINE auto pixels_from(u32 first) {
  return [first](const PerPixel<s32>& values) VAQUITA_INLINE { return load(&values[first]); };
}

/// `read` takes one vector from an array of slopes.
template <bool Anisotropic, class Read>
HWY_INLINE LevelOfDetail find_lod(const Sampler& sampler, const Slopes& slopes, const Read& read) {
  const bp::TextureMode& mode = sampler.mode;
  const Ints u_per_x = read(slopes.u_per_x);
  const Ints v_per_x = read(slopes.v_per_x);
  Ints u_per_y = read(slopes.u_per_y);
  Ints v_per_y = read(slopes.v_per_y);
  if (sampler.half_height) {
    u_per_y = ShiftRight<1>(u_per_y);
    v_per_y = ShiftRight<1>(v_per_y);
  }
  const Ints across = Max(Abs(u_per_x), Abs(v_per_x));
  const Ints down = Max(Abs(u_per_y), Abs(v_per_y));
  const Ints longer = Max(across, down);
  const Ints shorter = Min(across, down);
  const Ints extent = mode.lod == LodMethod::edge
                          ? longer
                          : Max(Abs(u_per_x) + Abs(u_per_y), Abs(v_per_x) + Abs(v_per_y));

  LevelOfDetail detail;
  // The register holds the bias in 1/32 of a level.
  Ints lod = log_texels(extent) + splat(mode.lod_bias >> 1);
  detail.log2_probes = Zero(ints);
  if constexpr (Anisotropic) {
    // The probes double, and the LOD falls by a level, each time that the footprint is twice as
    // long as it is wide.
    const auto at_least = [&](int log2) VAQUITA_INLINE {
      return IfThenZeroElse(longer < ShiftLeftSame(shorter, log2), splat(1));
    };
    detail.log2_probes =
        mode.anisotropy == Anisotropy::x2 ? at_least(1) : at_least(1) + at_least(2);
    lod = lod - ShiftLeft<lod_fraction_bits>(detail.log2_probes);
    detail.along_u = IfThenElse(down > across, u_per_y, u_per_x);
    detail.along_v = IfThenElse(down > across, v_per_y, v_per_x);
  }
  if (mode.bias_clamp) lod = Max(lod, log_texels(shorter));

  // The choice of filter comes before the limits, and the upper limit before the lower.
  // Test: "Bias comes before the limits, and the upper limit first".
  const auto is_linear = [](Filter filter)
                             VAQUITA_INLINE { return splat(filter == Filter::linear ? -1 : 0); };
  detail.linear =
      MaskFromVec(IfThenElse(lod > Zero(ints), is_linear(mode.minify), is_linear(mode.magnify)));
  const Ints highest = splat(static_cast<s32>(sampler.lod_range.max));
  detail.lod =
      IfThenElse(lod > highest, highest, Max(lod, splat(static_cast<s32>(sampler.lod_range.min))));
  if (mode.mip == MipFilter::none) detail.lod = Zero(ints);
  if (mode.mip == MipFilter::nearest)
    detail.lod = (detail.lod + splat(lod_unit / 2)) & splat(-lod_unit);
  return detail;
}

template <class Read>
HWY_INLINE LevelOfDetail find_any_lod(const Sampler& sampler, const Slopes& slopes,
                                      const Read& read) {
  return sampler.mode.anisotropy == Anisotropy::x1 ? find_lod<false>(sampler, slopes, read)
                                                   : find_lod<true>(sampler, slopes, read);
}

}  // namespace vaquita::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
