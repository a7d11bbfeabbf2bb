// Level of detail, wrapping and filtering. No console test pins the arithmetic: the filters and the
// logarithm follow Dolphin, and anisotropy and the bias clamp the library's description of them.
#include "gpu/texture/sampling.hpp"

#include "base/simd/argb.hpp"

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

HWY_INLINE auto pixels_from(u32 first) {
  return [first](const PerPixel<s32>& values) VAQUITA_INLINE { return load(&values[first]); };
}

/// The first pixel of each of a vector's worth of quads.
HWY_INLINE auto quads_from(u32 first) {
  return [first](const PerPixel<s32>& values) VAQUITA_INLINE {
    const auto even = [&](u32 part) VAQUITA_INLINE {
      return ConcatEven(ints, load(&values[4 * first + (part + 1) * lanes]),
                        load(&values[4 * first + part * lanes]));
    };
    return ConcatEven(ints, even(2), even(0));
  };
}

/// `read` takes one vector from an array of slopes.
template <bool Anisotropic, class Read>
HWY_INLINE Detail find_detail(const Sampler& sampler, const Slopes& slopes, const Read& read) {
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

template <class Read>
HWY_INLINE Detail any_detail(const Sampler& sampler, const Slopes& slopes, const Read& read) {
  return sampler.mode.anisotropy == Anisotropy::x1 ? find_detail<false>(sampler, slopes, read)
                                                   : find_detail<true>(sampler, slopes, read);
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

/// Where each pixel's four texels are, and how to weigh them.
struct Footprints {
  alignas(64) PerPixel<u32> entry;
  PerPixel<u32> vertical;  ///< Twice over, the bytes 128 - fy and fy.
  PerPixel<u32>
      horizontal;  ///< The halves 4 * (128 - fx) and 4 * fx, which leave the sum in a byte.
};

/// A copy of what addressing needs, which the compiler can keep in registers.
struct Addressing {
  s32 width;
  s32 height;
  s32 pitch;
  Wrap wrap_s;
  Wrap wrap_t;

  explicit Addressing(const Sampler& sampler)
      : width(static_cast<s32>(sampler.texture->width())),
        height(static_cast<s32>(sampler.texture->height())),
        pitch(static_cast<s32>(sampler.texture->pitch())),
        wrap_s(sampler.mode.wrap_s),
        wrap_t(sampler.mode.wrap_t) {}

  HWY_INLINE std::array<Ints, 2> position(Ints u, Ints v, Ints level, Choice linear) const {
    return {wrapped_position(wrap_s, u >> level, Max(splat(width) >> level, splat(1)), linear),
            wrapped_position(wrap_t, v >> level, Max(splat(height) >> level, splat(1)), linear)};
  }

  HWY_INLINE void at_level(Ints u, Ints v, Ints level, Choice linear, Footprints& out,
                           u32 index) const {
    const auto [x, y] = position(u, v, level, linear);
    note(x, y, splat(2 * height) - (splat(2 * height) >> level) + level, out, index);
  }

  HWY_INLINE void at_top_level(Ints u, Ints v, Choice linear, Footprints& out, u32 index) const {
    note(wrapped_position(wrap_s, u, splat(width), linear),
         wrapped_position(wrap_t, v, splat(height), linear), Zero(ints), out, index);
  }

  HWY_INLINE void note(Ints x, Ints y, Ints first_row, Footprints& out, u32 index) const {
    static constexpr auto low_byte = byte_table([](u32 byte) { return byte & ~3U; });
    const Words row = BitCast(words, ShiftRight<texel_fraction_bits>(y) + first_row);
    store(BitCast(words, dot_halves(row, BitCast(words, splat(pitch))) +
                             ShiftRight<texel_fraction_bits>(x)),
          &out.entry[index]);
    // 128 - f is f with its seven bits inverted, plus one.
    const Words fy = shuffle_bytes(BitCast(words, y), low_byte) & splat(0x7F7F'7F7FU);
    const Words fx = BitCast(words, x & splat(texel_unit - 1));
    store((fy ^ splat(0x007F'007FU)) + splat(0x0001'0001U), &out.vertical[index]);
    store(ShiftLeft<18>(fx) - ShiftLeft<2>(fx) + splat(u32{4 * texel_unit}),
          &out.horizontal[index]);
  }
};

/// The exact bilinear sums, rounded once. Each 128 bits work on one pixel at a time.
HWY_INLINE Words filter(const u64* entries, const Footprints& footprints, u32 first) {
  const Words vertical = load(&footprints.vertical[first]);
  const Words horizontal = load(&footprints.horizontal[first]);
  const u32* entry = &footprints.entry[first];
  const auto pixel = [&]<int Lane>(std::integral_constant<int, Lane>) VAQUITA_INLINE {
    static constexpr auto by_channel =
        byte_table([](u32 byte) { return byte / 4 * 2 + byte % 2 + (byte & 2) * 4; });
    static constexpr auto into_place =
        byte_table([](u32 byte) { return byte / 4 == Lane ? byte % 4 * 4 + 2 : 0x80; });
    const Words texels = shuffle_bytes(
        load_rows([&](u32 lane) VAQUITA_INLINE { return entries + entry[lane]; }, Lane),
        by_channel);
    const Ints sums =
        dot_halves(dot_bytes(Broadcast<Lane>(vertical), texels), Broadcast<Lane>(horizontal));
    return shuffle_bytes(BitCast(words, sums), into_place);
  };
  return (Or3(pixel(std::integral_constant<int, 0>()), pixel(std::integral_constant<int, 1>()),
              pixel(std::integral_constant<int, 2>())) |
          pixel(std::integral_constant<int, 3>())) ^
         splat(0x8080'8080U);
}

HWY_NOINLINE void filter_all(const u64* entries, const Footprints& footprints, u32 count,
                             Argb* out) {
  for (u32 i = 0; i < count; i += lanes) store(filter(entries, footprints, i), out + i);
}

/// Looks up the points that `point_at(i)` gives for each vector. Addresses are worked out first, in
/// a loop of their own, so that no texel's load waits on a long chain of arithmetic.
template <class PointAt>
HWY_INLINE void look_up_mipmapped(const Sampler& sampler, u32 count, Argb* out,
                                  const PointAt& point_at) {
  const Addressing addressing(sampler);
  if (count == 0) return;
  Footprints finer;
  Footprints coarser;
  alignas(64) PerPixel<s32> fractions;
  std::array<u32, std::tuple_size_v<PerPixel<s32>> / lanes + 1> between_levels;
  u32 between_count = 0;
  for (u32 i = 0; i < count; i += lanes) {
    const auto [u, v, detail] = point_at(i);
    if (AllTrue(ints, detail.lod == Zero(ints))) {
      addressing.at_top_level(u, v, detail.linear, finer, i);
      continue;
    }
    addressing.at_level(u, v, ShiftRight<4>(detail.lod), detail.linear, finer, i);
    const Ints fraction = detail.lod & splat(15);
    if (AllTrue(ints, fraction == Zero(ints))) continue;
    addressing.at_level(u, v, ShiftRight<4>(detail.lod + splat(15)), detail.linear, coarser, i);
    store(fraction, &fractions[i]);
    between_levels[between_count++] = i;
  }
  const u64* entries = sampler.texture->entries();
  filter_all(entries, finer, count, out);
  for (const u32 i : std::span(between_levels).first(between_count)) {
    store(mix_pixels<4>(load(out + i), filter(entries, coarser, i), load(&fractions[i])), out + i);
  }
}

struct SamplePoint {
  Ints u;
  Ints v;
  Detail detail;
};

/// The mean of 1, 2 or 4 probes spread along the footprint. A pixel that needs fewer probes than
/// others in its batch takes each of its own twice or four times.
void look_up_anisotropic(const Sampler& sampler, const Coordinates& at, const Slopes& slopes,
                         u32 count, Argb* out) {
  Ints most = Zero(ints);
  for (u32 i = 0; i < count; i += lanes)
    most = Max(most, find_detail<true>(sampler, slopes, pixels_from(i)).log2_probes);
  const s32 log2_most = GetLane(MaxOfLanes(ints, most));
  std::array<Wide, std::tuple_size_v<PerPixel<s32>> / lanes> sums{};
  for (s32 probe = 0; probe < 1 << log2_most; ++probe) {
    look_up_mipmapped(sampler, count, out, [&](u32 i) VAQUITA_INLINE {
      const Detail detail = find_detail<true>(sampler, slopes, pixels_from(i));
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
                         find_detail<false>(sampler, slopes, pixels_from(i))};
    });
  } else {
    look_up_anisotropic(sampler, at, slopes, count, texels);
  }
}

void find_lods(const Sampler& sampler, const Slopes& slopes, u32 count, s32* lods) {
  for (u32 i = 0; i < count; i += lanes)
    store(any_detail(sampler, slopes, pixels_from(i)).lod, lods + i);
}

void find_demands(Sampler sampler, const Coordinates& at, const Slopes& slopes, u32 count,
                  QuadDemands& demands) {
  const Addressing addressing(sampler);
  const TileShape tile = tile_shape(sampler.shape.format);
  for (u32 quad = 0; quad < count / 4; quad += lanes) {
    const auto read = quads_from(quad);
    const Detail detail = any_detail(sampler, slopes, read);
    const auto at_level = [&](Ints level, u32* tiles) VAQUITA_INLINE {
      const auto [x, y] = addressing.position(read(at.u), read(at.v), level, detail.linear);
      // The first tile along one axis, and how many the quad's texels spread over.
      const auto span_of = [&](Ints position, Ints extent, u32 side, u32 size) VAQUITA_INLINE {
        const Ints last = Max(splat(static_cast<s32>(size)) >> level, splat(1)) - splat(1);
        const auto tile_at = [&](Ints point) VAQUITA_INLINE {
          return ShiftRightSame(Min(ShiftRight<texel_fraction_bits>(point), last),
                                std::countr_zero(side));
        };
        const Ints far_end =
            position + (extent >> level) + IfThenElseZero(detail.linear, splat(texel_unit - 1));
        return std::array{tile_at(position), tile_at(far_end) - tile_at(position) + splat(1)};
      };
      const auto [column, columns] =
          span_of(x, Abs(read(slopes.u_per_x)) + Abs(read(slopes.u_per_y)), tile.width,
                  sampler.shape.width);
      const auto [row, rows] = span_of(y, Abs(read(slopes.v_per_x)) + Abs(read(slopes.v_per_y)),
                                       tile.height, sampler.shape.height);
      store(pixels_of(column, level, Zero(ints), row), tiles + quad);
      return columns * rows;
    };
    Ints reached = at_level(ShiftRight<4>(detail.lod), demands.tiles[0].data());
    if (sampler.shape.levels > 1) {
      const Ints coarser = at_level(ShiftRight<4>(detail.lod + splat(15)), demands.tiles[1].data());
      reached = reached + IfThenZeroElse((detail.lod & splat(15)) == Zero(ints), coarser);
    }
    store(BitCast(words, reached), &demands.tile_count[quad]);
    store(BitCast(words, splat(1) << detail.log2_probes), &demands.probes[quad]);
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
