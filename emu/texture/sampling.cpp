// Level of detail, wrapping and filtering. No console test pins the arithmetic: the filters and the
// logarithm follow Dolphin, and anisotropy and the bias clamp the library's description of them.
#include "texture/sampling.hpp"

#include "simd/argb.hpp"

HWY_BEFORE_NAMESPACE();
namespace vaquita::core::HWY_NAMESPACE {
namespace {

struct Detail {
  Ints lod;       ///< Clamped, in 1/16 of a level.
  Choice linear;  ///< Whether to filter within a level.
  Ints log2_probes;
  Ints along_u;  ///< The longer axis of the pixel's footprint.
  Ints along_v;
};

/// 16 * log2(texels), with the mantissa standing in for its own logarithm.
HWY_INLINE Ints log_texels(Ints extent) {
  return ShiftRight<19>(BitCast(ints, to_float(extent))) - splat(16 * (127 + texel_fraction_bits));
}

template <bool Anisotropic>
HWY_INLINE Detail find_detail(const Sampler& sampler, const Slopes& slopes, u32 index) {
  const bp::TextureMode& mode = sampler.mode;
  const Ints u_per_x = load(&slopes.u_per_x[index]);
  const Ints v_per_x = load(&slopes.v_per_x[index]);
  Ints u_per_y = load(&slopes.u_per_y[index]);
  Ints v_per_y = load(&slopes.v_per_y[index]);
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

  Detail detail;
  Ints lod = log_texels(extent) + splat(mode.lod_bias >> 1);
  detail.log2_probes = Zero(ints);
  if constexpr (Anisotropic) {
    const auto at_least = [&](int log2) VAQUITA_INLINE {
      return IfThenZeroElse(longer < ShiftLeftSame(shorter, log2), splat(1));
    };
    detail.log2_probes =
        mode.anisotropy == Anisotropy::x2 ? at_least(1) : at_least(1) + at_least(2);
    lod = lod - ShiftLeft<4>(detail.log2_probes);
    detail.along_u = IfThenElse(down > across, u_per_y, u_per_x);
    detail.along_v = IfThenElse(down > across, v_per_y, v_per_x);
  }
  if (mode.bias_clamp) lod = Max(lod, log_texels(shorter));

  const auto is_linear = [](Filter filter)
                             VAQUITA_INLINE { return splat(filter == Filter::linear ? -1 : 0); };
  detail.linear =
      MaskFromVec(IfThenElse(lod > Zero(ints), is_linear(mode.minify), is_linear(mode.magnify)));
  const Ints highest = splat(static_cast<s32>(sampler.lod_range.max));
  detail.lod =
      IfThenElse(lod > highest, highest, Max(lod, splat(static_cast<s32>(sampler.lod_range.min))));
  if (mode.mip == MipFilter::none) detail.lod = Zero(ints);
  if (mode.mip == MipFilter::nearest) detail.lod = (detail.lod + splat(8)) & splat(~15);
  return detail;
}

/// From a coordinate to the position of its first texel, with the weight of the next as fraction.
/// Folding the position is the same as wrapping both texels' indices.
HWY_INLINE Ints wrapped_position(Wrap wrap, Ints coordinate, Ints size, Choice linear) {
  const Ints position =
      IfThenElse(linear, coordinate - splat(texel_unit / 2), coordinate & splat(-texel_unit));
  const Ints period = ShiftLeft<texel_fraction_bits>(size);
  if (wrap == Wrap::repeat) return position & (period - splat(1));
  const Ints last = period - splat(texel_unit);
  if (wrap != Wrap::mirror) return Max(Min(position, last), Zero(ints));
  const Ints folded = position & (period + period - splat(1));
  return Max(Min(Min(folded, last + period - folded), last), Zero(ints));
}

/// A copy of what the loops need, which the compiler can keep in registers.
struct Texels {
  const u64* entries;
  s32 width;
  s32 height;
  s32 pitch;
  Wrap wrap_s;
  Wrap wrap_t;

  explicit Texels(const Sampler& sampler)
      : entries(sampler.texture->entries()),
        width(static_cast<s32>(sampler.texture->width())),
        height(static_cast<s32>(sampler.texture->height())),
        pitch(static_cast<s32>(sampler.texture->pitch())),
        wrap_s(sampler.mode.wrap_s),
        wrap_t(sampler.mode.wrap_t) {}

  HWY_INLINE std::array<Ints, 2> position(Ints u, Ints v, Ints level, Choice linear) const {
    return {wrapped_position(wrap_s, u >> level, Max(splat(width) >> level, splat(1)), linear),
            wrapped_position(wrap_t, v >> level, Max(splat(height) >> level, splat(1)), linear)};
  }

  HWY_INLINE Words at_level(Ints u, Ints v, Ints level, Choice linear) const {
    const auto [x, y] = position(u, v, level, linear);
    return filter(x, y, splat(2 * height) - (splat(2 * height) >> level) + level);
  }

  HWY_INLINE Words at_top_level(Ints u, Ints v, Choice linear) const {
    return filter(wrapped_position(wrap_s, u, splat(width), linear),
                  wrapped_position(wrap_t, v, splat(height), linear), Zero(ints));
  }

  HWY_INLINE Words at_lod(Ints u, Ints v, const Detail& detail) const {
    if (AllTrue(ints, detail.lod == Zero(ints))) return at_top_level(u, v, detail.linear);
    const Ints level = ShiftRight<4>(detail.lod);
    const Ints fraction = detail.lod & splat(15);
    const Words finer = at_level(u, v, level, detail.linear);
    const Choice whole = fraction == Zero(ints);
    if (AllTrue(ints, whole)) return finer;
    return mix_pixels<4>(
        finer, at_level(u, v, IfThenElse(whole, level, level + splat(1)), detail.linear), fraction);
  }

  /// The exact bilinear sum, rounded once. Each 128 bits work on one pixel at a time.
  HWY_INLINE Words filter(Ints x, Ints y, Ints first_row) const {
    alignas(64) std::array<u32, lanes> index;
    const Words row = BitCast(words, ShiftRight<texel_fraction_bits>(y) + first_row);
    store(BitCast(words, dot_halves(row, BitCast(words, splat(pitch))) +
                             ShiftRight<texel_fraction_bits>(x)),
          index.data());
    // Left to itself, the compiler would pick the indices out of the vector one slow lane at a
    // time.
    asm("" : "+m"(index));

    // As bytes (128 - fy, fy); and as halves 4 * (128 - fx, fx), which leaves the result in a byte.
    const Words fy = BitCast(words, y & splat(texel_unit - 1));
    const Words fx = BitCast(words, x & splat(texel_unit - 1));
    const Words vertical = ShiftLeft<8>(fy) - fy + splat(u32{texel_unit});
    const Words horizontal = ShiftLeft<18>(fx) - ShiftLeft<2>(fx) + splat(u32{4 * texel_unit});

    const auto pixel = [&]<u8 Lane>(std::integral_constant<u8, Lane>) VAQUITA_INLINE {
      static constexpr std::array<u8, 16> by_channel{0, 1, 8,  9,  2, 3, 10, 11,
                                                     4, 5, 12, 13, 6, 7, 14, 15};
      static constexpr auto own_weights = byte_table([](u32 byte) { return 4 * Lane + byte % 2; });
      static constexpr auto into_place =
          byte_table([](u32 byte) { return byte / 4 == Lane ? byte % 4 * 4 + 2 : 0x80; });
      const Words footprint = shuffle_bytes(
          load_rows([&](u32 lane) VAQUITA_INLINE { return entries + index[lane]; }, Lane),
          by_channel);
      const Ints sums = dot_halves(dot_bytes(shuffle_bytes(vertical, own_weights), footprint),
                                   Broadcast<Lane>(horizontal));
      return shuffle_bytes(BitCast(words, sums), into_place);
    };
    return (Or3(pixel(std::integral_constant<u8, 0>()), pixel(std::integral_constant<u8, 1>()),
                pixel(std::integral_constant<u8, 2>())) |
            pixel(std::integral_constant<u8, 3>())) ^
           splat(0x8080'8080U);
  }
};

/// The mean of 1, 2 or 4 probes spread along the footprint. Where a pixel needs fewer probes than
/// its neighbours, it takes each of its own twice or four times.
HWY_INLINE Words probe_along(const Texels& texels, Ints u, Ints v, const Detail& detail) {
  const s32 log2_most = GetLane(MaxOfLanes(ints, detail.log2_probes));
  Wide sum{Zero(halves), Zero(halves)};
  for (s32 probe = 0; probe < 1 << log2_most; ++probe) {
    const Ints own = splat(probe) >> (splat(log2_most) - detail.log2_probes);
    const Ints eighths = ((ShiftLeft<3>(own) + splat(4)) >> detail.log2_probes) - splat(4);
    const Wide texel = widen(texels.at_lod(u + ShiftRight<3>(detail.along_u * eighths),
                                           v + ShiftRight<3>(detail.along_v * eighths), detail));
    sum = {sum.red_blue + texel.red_blue, sum.alpha_green + texel.alpha_green};
  }
  return BitCast(words, ShiftRightSame(sum.red_blue, log2_most) |
                            ShiftLeft<8>(ShiftRightSame(sum.alpha_green, log2_most)));
}

}  // namespace

void sample(const Sampler& shared, const Coordinates& at, const Slopes& slopes, u32 count,
            Argb* HWY_RESTRICT out) {
  const Sampler sampler = shared;
  const Texels texels(sampler);
  const auto for_each_vector = [&](const auto& look_up) VAQUITA_INLINE {
    for (u32 i = 0; i < count; i += lanes)
      store(look_up(load(&at.u[i]), load(&at.v[i]), i), out + i);
  };
  if (!sampler.needs_lod()) {
    const Choice linear = FirstN(ints, sampler.mode.magnify == Filter::linear ? lanes : 0);
    for_each_vector([&](Ints u, Ints v, u32)
                        VAQUITA_INLINE { return texels.at_top_level(u, v, linear); });
  } else if (sampler.mode.anisotropy == Anisotropy::x1) {
    for_each_vector([&](Ints u, Ints v, u32 i) VAQUITA_INLINE {
      return texels.at_lod(u, v, find_detail<false>(sampler, slopes, i));
    });
  } else {
    for_each_vector([&](Ints u, Ints v, u32 i) VAQUITA_INLINE {
      return probe_along(texels, u, v, find_detail<true>(sampler, slopes, i));
    });
  }
}

void find_lods(const Sampler& sampler, const Slopes& slopes, u32 count, s32* lods, s32* probes) {
  for (u32 i = 0; i < count; i += lanes) {
    const Detail detail = sampler.mode.anisotropy == Anisotropy::x1
                              ? find_detail<false>(sampler, slopes, i)
                              : find_detail<true>(sampler, slopes, i);
    store(detail.lod, lods + i);
    store(splat(1) << detail.log2_probes, probes + i);
  }
}

void find_tiles(const Sampler& sampler, const Coordinates& at, const s32* lods, u32 deeper,
                u32 count, u32* tiles) {
  const Texels texels(sampler);
  const TileShape tile = tile_shape(sampler.shape.format);
  const auto tile_of = [](Ints position, u32 side, u32 size, Ints level) VAQUITA_INLINE {
    const Ints texel = Min(ShiftRight<texel_fraction_bits>(position),
                           Max(splat(static_cast<s32>(size)) >> level, splat(1)) - splat(1));
    return ShiftRightSame(texel, std::countr_zero(side));
  };
  for (u32 i = 0; i < count; i += lanes) {
    const Ints level = ShiftRight<4>(load(lods + i) + splat(static_cast<s32>(15 * deeper)));
    const auto [x, y] = texels.position(load(&at.u[i]), load(&at.v[i]), level, FirstN(ints, 0));
    store(pixels_of(tile_of(x, tile.width, sampler.shape.width, level), level, Zero(ints),
                    tile_of(y, tile.height, sampler.shape.height, level)),
          tiles + i);
  }
}

void pair_texels(std::span<const Argb> upper, const Argb* lower, u64* pairs) {
  constexpr ScalableTag<u8> all;
  constexpr CappedTag<u8, 4> one;
  const auto pair = [&](auto tag, std::size_t x) VAQUITA_INLINE {
    const auto centered = [&](const Argb* texels) VAQUITA_INLINE {
      return Xor(LoadU(tag, reinterpret_cast<const u8*>(texels + x)), Set(tag, 0x80));
    };
    StoreInterleaved2(centered(upper.data()), centered(lower), tag,
                      reinterpret_cast<u8*>(pairs + x));
  };
  std::size_t x = 0;
  for (; x + lanes <= upper.size(); x += lanes) pair(all, x);
  for (; x < upper.size(); ++x) pair(one, x);
}

}  // namespace vaquita::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
