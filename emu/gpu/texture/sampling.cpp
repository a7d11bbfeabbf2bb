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

HWY_NOINLINE void filter_all(const u64* entries, const Footprints& footprints, u32 count,
                             Argb* out) {
  for (u32 i = 0; i < count; i += lanes) store(filter(entries, footprints, i), out + i);
}

/// Looks up the SamplePoint that `point_at(i)` gives for each vector of pixels. Addresses are
/// worked out first, in a loop of their own, so that no texel's load waits on a long chain of
/// arithmetic.
template <class PointAt>
HWY_INLINE void look_up_mipmapped(const Sampler& sampler, u32 count, Argb* out,
                                  const PointAt& point_at) {
  const Addressing addressing(sampler);
  if (count == 0) return;
  Footprints finer;
  Footprints coarser;
  alignas(64) PerPixel<s32> fractions;
  // Only the vectors in which some pixel lies between two levels pay for the second.
  std::array<u32, batch_pixels / lanes + 1> between_levels;
  u32 between_count = 0;
  for (u32 i = 0; i < count; i += lanes) {
    const auto [u, v, detail] = point_at(i);
    if (AllTrue(ints, detail.lod == Zero(ints))) {
      addressing.at_top_level(u, v, detail.linear, finer, i);
      continue;
    }
    addressing.at_level(u, v, detail.finer_level(), detail.linear, finer, i);
    const Ints fraction = detail.fraction();
    if (AllTrue(ints, fraction == Zero(ints))) continue;
    addressing.at_level(u, v, detail.coarser_level(), detail.linear, coarser, i);
    store(fraction, &fractions[i]);
    between_levels[between_count++] = i;
  }
  const u64* entries = sampler.texture->entries();
  filter_all(entries, finer, count, out);
  for (const u32 i : std::span(between_levels).first(between_count)) {
    store(mix_pixels<lod_fraction_bits>(load(out + i), filter(entries, coarser, i),
                                        load(&fractions[i])),
          out + i);
  }
}

struct SamplePoint {
  Ints u;
  Ints v;
  LevelOfDetail detail;
};

/// The mean of 1, 2 or 4 probes spread along the footprint. A pixel that needs fewer probes than
/// others in its batch takes each of its own twice or four times.
void look_up_anisotropic(const Sampler& sampler, const Coordinates& at, const Slopes& slopes,
                         u32 count, Argb* out) {
  Ints most = Zero(ints);
  for (u32 i = 0; i < count; i += lanes)
    most = Max(most, find_lod<true>(sampler, slopes, pixels_from(i)).log2_probes);
  const s32 log2_most = GetLane(MaxOfLanes(ints, most));
  std::array<Wide, batch_pixels / lanes> sums{};
  for (s32 probe = 0; probe < 1 << log2_most; ++probe) {
    look_up_mipmapped(sampler, count, out, [&](u32 i) VAQUITA_INLINE {
      const LevelOfDetail detail = find_lod<true>(sampler, slopes, pixels_from(i));
      // Probe k of a pixel's n lies (k + 1/2) / n - 1/2 of the way along its footprint.
      const Ints own = splat(probe) >> (splat(log2_most) - detail.log2_probes);
      const Ints eighths = ((ShiftLeft<3>(own) + splat(4)) >> detail.log2_probes) - splat(4);
      return SamplePoint{load(&at.u[i]) + ShiftRight<3>(detail.along_u * eighths),
                         load(&at.v[i]) + ShiftRight<3>(detail.along_v * eighths), detail};
    });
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

void sample(Sampler sampler, const Coordinates& at, const Slopes& slopes, u32 count, Argb* texels) {
  if (!sampler.needs_lod()) {
    const Addressing addressing(sampler);
    const Choice linear = FirstN(ints, sampler.mode.magnify == Filter::linear ? lanes : 0);
    Footprints footprints;
    for (u32 i = 0; i < count; i += lanes)
      addressing.at_top_level(load(&at.u[i]), load(&at.v[i]), linear, footprints, i);
    filter_all(sampler.texture->entries(), footprints, count, texels);
  } else if (sampler.mode.anisotropy == Anisotropy::x1) {
    look_up_mipmapped(sampler, count, texels, [&](u32 i) VAQUITA_INLINE {
      return SamplePoint{load(&at.u[i]), load(&at.v[i]),
                         find_lod<false>(sampler, slopes, pixels_from(i))};
    });
  } else {
    look_up_anisotropic(sampler, at, slopes, count, texels);
  }
}

void find_lods(const Sampler& sampler, const Slopes& slopes, u32 count, s32* lods) {
  for (u32 i = 0; i < count; i += lanes)
    store(find_any_lod(sampler, slopes, pixels_from(i)).lod, lods + i);
}

}  // namespace vaquita::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
