// Which texture tiles a batch's look-ups would read from TMEM. Only observers ask.
#include "gpu/texture/filtering.hpp"
#include "gpu/texture/lod.hpp"
#include "gpu/texture/sampling.hpp"

HWY_BEFORE_NAMESPACE();
namespace vaquita::core::HWY_NAMESPACE {

namespace {

/// A reader for find_lod that takes the first pixel of each of a vector's worth of quads.
HWY_INLINE auto quads_from(u32 first) {
  return [first](const PerPixel<s32>& values) VAQUITA_INLINE {
    const auto even = [&](u32 part) VAQUITA_INLINE {
      return ConcatEven(ints, load(&values[4 * first + (part + 1) * lanes]),
                        load(&values[4 * first + part * lanes]));
    };
    return ConcatEven(ints, even(2), even(0));
  };
}

struct TileRange {
  Ints first;
  Ints count;
};

/// The texture tiles, along one axis of a level, from a position to `reach` sampler units past it.
HWY_INLINE TileRange tiles_between(Ints position, Ints reach, u32 size, Ints level, u32 tile_side) {
  const Ints last_texel = Max(splat(static_cast<s32>(size)) >> level, splat(1)) - splat(1);
  const auto tile_at = [&](Ints point) VAQUITA_INLINE {
    return ShiftRightSame(Min(ShiftRight<texel_fraction_bits>(point), last_texel),
                          std::countr_zero(tile_side));
  };
  return {tile_at(position), tile_at(position + reach) - tile_at(position) + splat(1)};
}

}  // namespace

void find_texel_reads(Sampler sampler, const Coordinates& at, const Slopes& slopes, u32 count,
                      TexelReads& reads) {
  const Addressing addressing(sampler);
  const LodRules rules(sampler);
  const TileShape tile = tile_shape(sampler.shape.format);
  for (u32 quad = 0; quad < count / quad_pixels; quad += lanes) {
    const auto read = quads_from(quad);
    const AnisotropicDetail detail = rules.find(slopes, read);
    // Stores the first tile that each quad reads at a level, and returns how many it reads.
    const auto at_level = [&](Ints level, u32* first_tiles) VAQUITA_INLINE {
      const auto [x, y] = addressing.position(read(at.u), read(at.v), level, detail.linear);
      // The quad's other pixels lie further on, and the bilinear filter takes one more texel.
      const auto reach = [&](const PerPixel<s32>& per_x, const PerPixel<s32>& per_y)
                             VAQUITA_INLINE {
                               return ((Abs(read(per_x)) + Abs(read(per_y))) >> level) +
                                      IfThenElseZero(detail.linear, splat(texel_unit - 1));
                             };
      const TileRange columns = tiles_between(x, reach(slopes.u_per_x, slopes.u_per_y),
                                              sampler.shape.width, level, tile.width);
      const TileRange rows = tiles_between(y, reach(slopes.v_per_x, slopes.v_per_y),
                                           sampler.shape.height, level, tile.height);
      store(saturated_bytes(Zero(ints), level, columns.first, rows.first), first_tiles + quad);
      return columns.count * rows.count;
    };
    Ints tile_count = at_level(detail.finer_level(), reads.first_tile[0].data());
    if (sampler.shape.levels > 1) {
      const Ints coarser = at_level(detail.coarser_level(), reads.first_tile[1].data());
      tile_count = tile_count + IfThenZeroElse(detail.fraction() == Zero(ints), coarser);
    }
    store(BitCast(words, tile_count), &reads.tile_count[quad]);
    store(BitCast(words, splat(1) << detail.log2_probes), &reads.probes[quad]);
  }
}

}  // namespace vaquita::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
