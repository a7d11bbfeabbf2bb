// Texture look-ups: the level of detail (lod.hpp) says which mip levels each pixel wants, and the
// bilinear filter (bilinear.hpp) samples them. This file blends levels and anisotropic probes.
//
// No console test pins the arithmetic. The filters and the logarithm follow Dolphin, and anisotropy
// and the bias clamp follow the console library's description of them.
#include "gpu/texture/sampling.hpp"

#include "base/simd/argb.hpp"
#include "gpu/texture/addressing.hpp"
#include "gpu/texture/lod.hpp"

HWY_BEFORE_NAMESPACE();
namespace vaquita::core::HWY_NAMESPACE {
namespace {

template <TexelLayout Layout>
HWY_NOINLINE void filter_all(const u8* entries, const Footprints& footprints, u32 count,
                             Argb* out) {
  for (std::size_t i = 0; i < count; i += lanes)
    store(filter<Layout>(entries, footprints, i), out + i);
}

/// Has `address(addressing, footprints, i)` fill in the vector of Footprints from pixel `i` on, and
/// filters them all. Addresses have a loop of their own, so that no texel's load waits on a long
/// chain of arithmetic.
HWY_INLINE void look_up(const Sampler& sampler, u32 count, Argb* out, const auto& address) {
  Footprints footprints;
  if (count == 0) return;  // It never is, but GCC would warn that `footprints` may be unset.
  Addressing(sampler).with_known_wraps([&](const Addressing addressing) VAQUITA_INLINE {
    for (std::size_t i = 0; i < count; i += lanes) address(addressing, footprints, i);
  });
  const DecodedTexture& texture = *sampler.texture;
  (texture.layout() == TexelLayout::paired
       ? filter_all<TexelLayout::paired>
       : filter_all<TexelLayout::strips>)(texture.entries(), footprints, count, out);
}

/// Looks up every pixel at the same level, and with the same filter.
HWY_NOINLINE void look_up_level(const Sampler& sampler, const Coordinates& at, s32 level,
                                bool linear, u32 count, Argb* out) {
  const Choice filtered = FirstN(ints, linear ? lanes : 0);
  if (level == 0) {
    look_up(sampler, count, out,
            [&](const auto& addressing, auto& footprints, std::size_t i) VAQUITA_INLINE {
              addressing.at_top_level(load(&at.u[i]), load(&at.v[i]), filtered, footprints, i);
            });
  } else {
    look_up(sampler, count, out,
            [&](const auto& addressing, auto& footprints, std::size_t i) VAQUITA_INLINE {
              addressing.at_level(load(&at.u[i]), load(&at.v[i]), level, filtered, footprints, i);
            });
  }
}

/// The LevelOfDetail of each pixel of a batch.
class Details {
 public:
  /// `detail_at(i)` gives that of the vector of pixels from `i` on.
  HWY_INLINE Details(u32 count, const auto& detail_at) {
    Ints in_any = Zero(ints);
    Ints in_all = splat(-1);
    for (std::size_t i = 0; i < count; i += lanes) {
      const LevelOfDetail detail = detail_at(i);
      const Ints word = detail.lod | IfThenElseZero(detail.linear, splat(linear_bit));
      store(word, &words_[i]);
      in_any |= word;
      in_all &= word;
    }
    uniform_ =
        AllTrue(ints, ShiftRight<lod_fraction_bits>((in_any ^ splat(words_[0])) |
                                                    (in_all ^ splat(words_[0]))) == Zero(ints));
    between_levels_ = !AllTrue(ints, (in_any & splat(lod_unit - 1)) == Zero(ints));
  }

  HWY_INLINE LevelOfDetail operator[](std::size_t first) const {
    const Ints word = load(&words_[first]);
    return {AndNot(splat(linear_bit), word), word < Zero(ints)};
  }

  /// Whether all the pixels have the same finer level and the same filter.
  bool uniform() const { return uniform_; }
  /// Whether any pixel has a share of a coarser level.
  bool between_levels() const { return between_levels_; }

 private:
  static constexpr s32 linear_bit = INT32_MIN;

  alignas(64) PerPixel<s32> words_;
  bool uniform_;
  bool between_levels_;
};

/// Looks up each pixel at its finer level, or at its coarser one.
HWY_NOINLINE void look_up_own_levels(const Sampler& sampler, const Coordinates& at,
                                     const Details& details, bool coarser, u32 count, Argb* out) {
  if (details.uniform()) {
    const LevelOfDetail detail = details[0];
    return look_up_level(sampler, at, GetLane(detail.finer_level()) + (coarser ? 1 : 0),
                         AllTrue(ints, detail.linear), count, out);
  }
  look_up(sampler, count, out,
          [&](const auto& addressing, auto& footprints, std::size_t i) VAQUITA_INLINE {
            const LevelOfDetail detail = details[i];
            const auto address_at = [&](auto level) VAQUITA_INLINE {
              addressing.at_level(load(&at.u[i]), load(&at.v[i]), level, detail.linear, footprints,
                                  i);
            };
            // A vector that holds only one quad nearly always has one level.
            const Ints levels = detail.level(coarser);
            if (lanes == quad_pixels && AllTrue(ints, levels == Broadcast<0>(levels)))
              return address_at(GetLane(levels));
            address_at(levels);
          });
}

HWY_NOINLINE void look_up_mipmapped(const Sampler& sampler, const Coordinates& at,
                                    const Details& details, u32 count, Argb* out) {
  look_up_own_levels(sampler, at, details, false, count, out);
  if (!details.between_levels()) return;
  alignas(64) PerPixel<Argb> coarser;
  look_up_own_levels(sampler, at, details, true, count, coarser.data());
  for (std::size_t i = 0; i < count; i += lanes) {
    const Ints share = ShiftLeft<8 - lod_fraction_bits>(details[i].fraction());
    store(mix_pixels(load(out + i), load(&coarser[i]), in_both_halves(share)), out + i);
  }
}

void look_up_isotropic(const Sampler& sampler, const Coordinates& at, const Slopes& slopes,
                       u32 count, Argb* out) {
  LodRules(sampler).with_known_method([&](const LodRules rules) VAQUITA_INLINE {
    const Details details(count, [&](std::size_t i) VAQUITA_INLINE {
      return rules.find<false>(slopes, pixels_from(i));
    });
    look_up_mipmapped(sampler, at, details, count, out);
  });
}

/// The mean of 1, 2 or 4 probes spread along the footprint. A pixel that needs fewer probes than
/// others in its batch takes each of its own twice or four times.
void look_up_anisotropic(const Sampler& sampler, const Coordinates& at, const Slopes& slopes,
                         u32 count, Argb* out) {
  const LodRules rules(sampler);
  std::array<Probes, batch_pixels / lanes> probes;
  Ints most = Zero(ints);
  const Details details(count, [&](std::size_t i) VAQUITA_INLINE {
    const AnisotropicDetail detail = rules.find<true>(slopes, pixels_from(i));
    probes[i / lanes] = detail.probes;
    most = Max(most, detail.probes.log2_count);
    return detail;
  });
  const s32 log2_most = GetLane(MaxOfLanes(ints, most));
  std::array<Wide, batch_pixels / lanes> sums;
  sums.fill(widen(Zero(words)));
  Coordinates moved{};
  for (s32 probe = 0; probe < 1 << log2_most; ++probe) {
    for (u32 i = 0; i < count; i += lanes) {
      const auto& [log2_count, along_u, along_v] = probes[i / lanes];
      // Probe k of a pixel's n lies (k + 1/2) / n - 1/2 of the way along its footprint.
      const Ints own = splat(probe) >> (splat(log2_most) - log2_count);
      const Ints eighths = ((ShiftLeft<3>(own) + splat(4)) >> log2_count) - splat(4);
      store(load(&at.u[i]) + ShiftRight<3>(along_u * eighths), &moved.u[i]);
      store(load(&at.v[i]) + ShiftRight<3>(along_v * eighths), &moved.v[i]);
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
  if (!sampler.needs_lod()) {
    look_up_level(sampler, at, 0, sampler.mode.magnify == Filter::linear, count, texels);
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
