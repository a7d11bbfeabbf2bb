// Texture look-ups: the level of detail (lod.hpp) says which mip levels each pixel wants, and the
// bilinear filter (filtering.hpp) samples them. This file blends levels and anisotropic probes.
//
// No console test pins the arithmetic. The filters and the logarithm follow Dolphin, and anisotropy
// and the bias clamp follow the console library's description of them.
#include "gpu/texture/sampling.hpp"

#include "base/simd/argb.hpp"
#include "gpu/texture/filtering.hpp"
#include "gpu/texture/lod.hpp"

HWY_BEFORE_NAMESPACE();
namespace vaquita::core::HWY_NAMESPACE {
namespace {

template <TexelLayout Layout>
HWY_NOINLINE void filter_all(const u8* entries, u32 pitch, const Footprints& footprints, u32 count,
                             Argb* out) {
  for (std::size_t i = 0; i < count; i += lanes)
    store(filter<Layout>(entries, pitch, footprints, i), out + i);
}

HWY_INLINE void filter_all(const DecodedTexture& texture, const Footprints& footprints, u32 count,
                           Argb* out) {
  (texture.layout() == TexelLayout::paired
       ? filter_all<TexelLayout::paired>
       : filter_all<TexelLayout::compact>)(texture.entries(), texture.pitch(), footprints, count,
                                           out);
}

// Each look-up below works out its addresses in a loop of their own, so that no texel's load waits
// on a long chain of arithmetic.

void look_up_top_level(const Sampler& sampler, const Coordinates& at, u32 count, Argb* out) {
  const Choice linear = FirstN(ints, sampler.mode.magnify == Filter::linear ? lanes : 0);
  Footprints footprints;
  Addressing(sampler).with_known_wraps([&](const Addressing addressing) VAQUITA_INLINE {
    for (std::size_t i = 0; i < count; i += lanes)
      addressing.at_top_level(load(&at.u[i]), load(&at.v[i]), linear, footprints, i);
  });
  filter_all(*sampler.texture, footprints, count, out);
}

/// The LevelOfDetail of each pixel of a batch.
struct Details {
  alignas(64) PerPixel<s32> lod;
  PerPixel<s32> linear;

  HWY_INLINE void set(std::size_t first, const LevelOfDetail& detail) {
    store(detail.lod, &lod[first]);
    store(VecFromMask(ints, detail.linear), &linear[first]);
  }
  HWY_INLINE LevelOfDetail get(std::size_t first) const {
    return {load(&lod[first]), MaskFromVec(load(&linear[first]))};
  }
};

HWY_NOINLINE void look_up_mipmapped(const Sampler& sampler, const Coordinates& at,
                                    const Details& details, u32 count, Argb* out) {
  if (count == 0) return;
  Footprints footprints;
  // Only the vectors in which some pixel lies between two levels pay for the second.
  std::array<u32, batch_pixels / lanes + 1> list;
  std::size_t listed = 0;
  Addressing(sampler).with_known_wraps([&](const Addressing addressing) VAQUITA_INLINE {
    for (u32 i = 0; i < count; i += lanes) {
      const LevelOfDetail detail = details.get(i);
      addressing.at_level(load(&at.u[i]), load(&at.v[i]), detail.finer_level(), detail.linear,
                          footprints, i);
      list[listed] = i;
      listed += AllTrue(ints, detail.fraction() == Zero(ints)) ? 0 : 1;
    }
    filter_all(*sampler.texture, footprints, count, out);
    for (const u32 i : std::span(list).first(listed)) {
      const LevelOfDetail detail = details.get(i);
      addressing.at_level(load(&at.u[i]), load(&at.v[i]), detail.coarser_level(), detail.linear,
                          footprints, i);
    }
  });
  const u8* entries = sampler.texture->entries();
  for (const u32 i : std::span(list).first(listed)) {
    const Ints share = ShiftLeft<8 - lod_fraction_bits>(details.get(i).fraction());
    const Words coarser = filter<TexelLayout::paired>(entries, 0, footprints, i);
    store(mix_pixels(load(out + i), coarser, in_both_halves(share)), out + i);
  }
}

void look_up_isotropic(const Sampler& sampler, const Coordinates& at, const Slopes& slopes,
                       u32 count, Argb* out) {
  const LodRules rules(sampler);
  Details details;
  for (u32 i = 0; i < count; i += lanes) details.set(i, rules.find<false>(slopes, pixels_from(i)));
  look_up_mipmapped(sampler, at, details, count, out);
}

/// The mean of 1, 2 or 4 probes spread along the footprint. A pixel that needs fewer probes than
/// others in its batch takes each of its own twice or four times.
void look_up_anisotropic(const Sampler& sampler, const Coordinates& at, const Slopes& slopes,
                         u32 count, Argb* out) {
  const LodRules rules(sampler);
  Details details;
  Ints most = Zero(ints);
  for (u32 i = 0; i < count; i += lanes) {
    const AnisotropicDetail detail = rules.find<true>(slopes, pixels_from(i));
    details.set(i, detail);
    most = Max(most, detail.log2_probes);
  }
  const s32 log2_most = GetLane(MaxOfLanes(ints, most));
  std::array<Wide, batch_pixels / lanes> sums{};
  Coordinates moved = at;
  for (s32 probe = 0; probe < 1 << log2_most; ++probe) {
    for (u32 i = 0; i < count; i += lanes) {
      const AnisotropicDetail detail = rules.find<true>(slopes, pixels_from(i));
      // Probe k of a pixel's n lies (k + 1/2) / n - 1/2 of the way along its footprint.
      const Ints own = splat(probe) >> (splat(log2_most) - detail.log2_probes);
      const Ints eighths = ((ShiftLeft<3>(own) + splat(4)) >> detail.log2_probes) - splat(4);
      store(load(&at.u[i]) + ShiftRight<3>(detail.along_u * eighths), &moved.u[i]);
      store(load(&at.v[i]) + ShiftRight<3>(detail.along_v * eighths), &moved.v[i]);
    }
    look_up_mipmapped(sampler, moved, details, count, out);
    for (u32 i = 0; i < count; i += lanes) {
      Wide& sum = sums[i / lanes];
      const Wide texel = widen(load(out + i));
      sum = {sum.red_blue + texel.red_blue, sum.alpha_green + texel.alpha_green};
      store(BitCast(words, ShiftRightSame(sum.red_blue, log2_most) |
                               ShiftLeft<8>(ShiftRightSame(sum.alpha_green, log2_most))),
            out + i);
    }
  }
}

}  // namespace

void sample(const Sampler& sampler, const Coordinates& at, const Slopes& slopes, u32 count,
            Argb* texels) {
  if (count == 0) return;
  if (!sampler.needs_lod()) {
    look_up_top_level(sampler, at, count, texels);
  } else if (sampler.mode.anisotropy == Anisotropy::x1) {
    look_up_isotropic(sampler, at, slopes, count, texels);
  } else {
    look_up_anisotropic(sampler, at, slopes, count, texels);
  }
}

void find_lods(const Sampler& sampler, const Slopes& slopes, u32 count, s32* lods) {
  const LodRules rules(sampler);
  for (u32 i = 0; i < count; i += lanes) store(rules.find(slopes, pixels_from(i)).lod, lods + i);
}

}  // namespace vaquita::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
