#include "gpu/probes/texel_reads.hpp"

#include "base/simd/rows.hpp"
#include "gpu/texture/addressing.hpp"
#include "gpu/texture/lod.hpp"

HWY_BEFORE_NAMESPACE();
namespace vaquita::core::HWY_NAMESPACE {

namespace {

/// Stands for the TileWord of a quad that adds nothing to the list.
constexpr s32 no_tile = -1;

/// One axis of the mip levels that a vector of blocks reads.
class TileAxis {
 public:
  /// `step_x` and `step_y` are the coordinate's slopes, at level 0.
  HWY_INLINE TileAxis(u32 size, u32 tile_side, Ints step_x, Ints step_y, Ints level, Choice linear)
      : shift_(texel_fraction_bits + std::countr_zero(tile_side)),
        last_(ShiftRightSame(Max(splat(static_cast<s32>(size)) >> level, splat(1)) - splat(1),
                             std::countr_zero(tile_side))),
        // A quad's other pixels lie further on, and the bilinear filter takes one more texel.
        reach_(((Abs(step_x) + Abs(step_y)) >> level) +
               IfThenElseZero(linear, splat(texel_unit - 1))),
        stride_(Max(Abs(step_x), Abs(step_y)) >> level) {}

  HWY_INLINE Ints last() const { return last_; }
  HWY_INLINE Ints tile_at(Ints position) const {
    return Min(ShiftRightSame(position, shift_), last_);
  }
  /// How many tiles a quad spreads over, if its first pixel is at `position`.
  HWY_INLINE Ints tiles_from(Ints position) const {
    return tile_at(position + reach_) - tile_at(position) + splat(1);
  }
  /// Whether pixels lie more than half a tile apart.
  HWY_INLINE Choice strides() const { return stride_ > splat(1 << (shift_ - 1)); }

 private:
  int shift_;
  Ints last_;
  Ints reach_;
  Ints stride_;
};

/// Gathers one tile for each quad, block by block, so that their order is the same for any number
/// of lanes.
class TileList {
 public:
  /// `wanted` and `sampled` choose blocks. The tiles are given by quad.
  HWY_INLINE void add(const Four<Ints>& columns, const Four<Ints>& rows, Ints level,
                      Ints last_column, const Four<Ints>& uncovered, Choice wanted,
                      Choice sampled) {
    const Ints last_in_run = splat(s32{TileWord::run_length - 1});
    const Ints of_block =
        IfThenElse(wanted, ShiftLeft<TileWord::level_shift>(level), splat(no_tile));
    const Ints last_sampled = IfThenElse(sampled, last_column, splat(-1));
    Four<Ints> tiles;
    HWY_UNROLL(4)
    for (u32 quad = 0; quad < block_quads; ++quad) {
      // Of each whole run of tiles, a hash picks one to stand for all. A fixed place in the run
      // would fall into step with a texture that is shrunk by a power of two.
      const Choice in_run = Not((columns[quad] | last_in_run) > last_sampled);
      const Ints place = IfThenElseZero(in_run, columns[quad] & last_in_run);
      const Ints tile = Or3(of_block, ShiftLeft<TileWord::x_shift>(columns[quad] - place),
                            ShiftLeft<TileWord::y_shift>(rows[quad]));
      const Ints picked = BitCast(ints, ShiftRight<32 - TileWord::run_bits>(
                                            BitCast(words, tile) * splat(TileWord::hash_factor)));
      const Ints run = IfThenElse(picked == place, splat(s32{TileWord::is_run}), splat(no_tile));
      tiles[quad] = Or3(tile, IfThenElseZero(in_run, run), uncovered[quad]);
    }
    // The quads of a block often share a tile.
    const auto same = [&](u32 a, u32 b)
                          VAQUITA_INLINE { return VecFromMask(ints, tiles[a] == tiles[b]); };
    scatter(Four<Ints>{tiles[0], tiles[1] | same(1, 0), tiles[2] | same(2, 0),
                       Or3(tiles[3], same(3, 1), same(3, 2))},
            [this](u32 lane) { return &tiles_[size_ + lane * block_quads]; });
    size_ += lanes * block_quads;
  }

  /// Appends those that are tiles.
  HWY_INLINE void copy_to(TexelReads& reads) const {
    u32 count = reads.tile_count;
    for (u32 first = 0; first < size_; first += 64) {
      u64 listed = 0;
      for (u32 index = first; index < std::min(size_, first + 64); index += lanes)
        listed |= u64{bits_of(load(&tiles_[index]) != splat(no_tile))} << (index - first);
      for (; listed != 0; listed &= listed - 1)
        reads.tiles[count++] = static_cast<u32>(tiles_[first + std::countr_zero(listed)]);
    }
    reads.tile_count = count;
  }

 private:
  std::array<s32, batch_slots * block_quads> tiles_;
  u32 size_ = 0;
};

/// Counts quads by how many tiles they read, in the bytes of two words for each lane.
class SpreadCounts {
 public:
  HWY_INLINE SpreadCounts() : even_(Zero(words)), odd_(Zero(words)) {}

  HWY_INLINE void add(const Four<Ints>& tile_counts, const Four<Ints>& uncovered) {
    Words nibbles = Zero(words);
    HWY_UNROLL(4)
    for (u32 quad = 0; quad < block_quads; ++quad) {
      const Ints index = Min(tile_counts[quad], splat(s32{TexelReads::widest_spread})) - splat(1);
      nibbles = nibbles +
                (BitCast(words, uncovered[quad] + splat(1)) << BitCast(words, ShiftLeft<2>(index)));
    }
    even_ = even_ + (nibbles & splat(0x0F0F'0F0FU));
    odd_ = odd_ + (ShiftRight<4>(nibbles) & splat(0x0F0F'0F0FU));
  }

  HWY_INLINE void copy_to(TexelReads& reads) const {
    static_assert(batch_slots * block_quads <= UINT8_MAX);
    const std::array sums{GetLane(SumOfLanes(words, even_)), GetLane(SumOfLanes(words, odd_))};
    for (u32 index = 0; index < TexelReads::widest_spread; ++index)
      reads.quads_by_spread[index] = sums[index % 2] >> index / 2 * 8 & 0xFF;
  }

 private:
  Words even_;
  Words odd_;
};

/// The lists of one look-up.
struct TileLists {
  TileList finer;
  TileList right;
  TileList below;
  TileList diagonal;
  TileList coarser;
};

}  // namespace

void find_texel_reads(Sampler sampler, const QuadLookups& lookups, TexelReads& reads) {
  const Addressing addressing(sampler);
  const LodRules rules(sampler);
  const TileShape shape = tile_shape(sampler.shape.format);
  const Slopes& slopes = lookups.slopes;
  TileLists lists;
  SpreadCounts spreads;
  Ints probes = Zero(ints);

  for (u32 first = 0; first < lookups.block_count; first += lanes) {
    const auto read = pixels_from(first);
    const AnisotropicDetail detail = rules.find(slopes, read);
    const Choice sampled = load(&lookups.sampled[first]) != Zero(ints);
    const Ints pixels = load(&lookups.pixels[first]);
    const Choice in_use = pixels != Zero(ints);
    Four<Ints> uncovered;  // All ones or 0.
    Four<Ints> tile_counts;
    HWY_UNROLL(4)
    for (u32 quad = 0; quad < block_quads; ++quad) {
      uncovered[quad] =
          VecFromMask(ints, (pixels & splat(0xF << quad_pixels * quad)) == Zero(ints));
      tile_counts[quad] = Zero(ints);
      probes = probes + AndNot(uncovered[quad], splat(1) << detail.probes.log2_count);
    }

    const auto read_level = [&](Ints level, Choice wanted, TileList& list) VAQUITA_INLINE {
      const TileAxis across(sampler.shape.width, shape.width, read(slopes.u_per_x),
                            read(slopes.u_per_y), level, detail.linear);
      const TileAxis down(sampler.shape.height, shape.height, read(slopes.v_per_x),
                          read(slopes.v_per_y), level, detail.linear);
      Four<Ints> columns;
      Four<Ints> rows;
      HWY_UNROLL(4)
      for (u32 quad = 0; quad < block_quads; ++quad) {
        const auto at = addressing.position(load(&lookups.u[quad][first]),
                                            load(&lookups.v[quad][first]), level, detail.linear);
        columns[quad] = across.tile_at(at[0]);
        rows[quad] = down.tile_at(at[1]);
        tile_counts[quad] =
            tile_counts[quad] +
            IfThenElseZero(wanted, dot_halves(BitCast(words, across.tiles_from(at[0])),
                                              BitCast(words, down.tiles_from(at[1]))));
      }
      list.add(columns, rows, level, across.last(), uncovered, wanted, sampled);

      // A quad's other tiles are some other quad's first, unless the texture is shrunk a lot.
      const Choice wide = And(wanted, across.strides());
      const Choice tall = And(wanted, down.strides());
      if (&list != &lists.finer || AllFalse(ints, Or(wide, tall))) return;
      const auto next = [](Four<Ints> tiles, const TileAxis& axis) VAQUITA_INLINE {
        for (Ints& tile : tiles) tile = Min(tile + splat(1), axis.last());
        return tiles;
      };
      const Four<Ints> next_columns = next(columns, across);
      const Four<Ints> next_rows = next(rows, down);
      lists.right.add(next_columns, rows, level, across.last(), uncovered, wide, sampled);
      lists.below.add(columns, next_rows, level, across.last(), uncovered, tall, sampled);
      lists.diagonal.add(next_columns, next_rows, level, across.last(), uncovered, And(wide, tall),
                         sampled);
    };
    read_level(detail.finer_level(), in_use, lists.finer);
    const Choice blends = And(in_use, detail.fraction() != Zero(ints));
    if (!AllFalse(ints, blends)) read_level(detail.coarser_level(), blends, lists.coarser);
    spreads.add(tile_counts, uncovered);
  }

  reads.probes = GetLane(SumOfLanes(ints, probes));
  spreads.copy_to(reads);
  reads.tile_count = 0;
  for (const TileList* list :
       {&lists.finer, &lists.right, &lists.below, &lists.diagonal, &lists.coarser})
    list->copy_to(reads);
}

}  // namespace vaquita::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
