// A triangle's edges, and the blocks of a screen tile that they enclose.
#pragma once

#include "base/simd/ops.hpp"
#include "gpu/handoff/triangle.hpp"

HWY_BEFORE_NAMESPACE();
namespace vaquita::core::HWY_NAMESPACE {

/// A band is four rows of a tile's blocks, so that any set of its blocks fits one word. A loop over
/// those bits mispredicts once, where a loop over rows and another over columns would on every row.
inline constexpr u32 band_rows = 4;
inline constexpr u32 band_blocks = band_rows * blocks_across;
using BandBlocks = u64;
static_assert(band_blocks == 64);

/// The blocks that an area touches. It must lie in one tile.
struct BlockRange {
  u32 start;  ///< The leftmost block of the tile, in the area's first row.
  u32 last;
  BandBlocks columns;

  explicit BlockRange(Rect area)
      : start(block_at({0, area.top})), last(block_at({area.right - 1, area.bottom - 1})) {
    const u32 in_row = (2U << last % blocks_across) - (1U << block_at({area.left, 0}));
    columns = in_row * 0x0001'0001'0001'0001ULL;
  }

  BandBlocks in_band(u32 band_start) const {
    return columns &
           ~BandBlocks{0} >> (band_blocks - 1 - std::min(last - band_start, band_blocks - 1));
  }
};

/// The lanes that lie in an area, for the blocks of its BlockRange.
class AreaLanes {
 public:
  explicit AreaLanes(Rect area)
      : first_(block_at({area.left, area.top})),
        last_(block_at({area.right - 1, area.bottom - 1})),
        left_(lanes_in_columns(area, area.left & -block_side)),
        right_(lanes_in_columns(area, (area.right - 1) & -block_side)),
        top_(lanes_in_rows(area, area.top & -block_side)),
        bottom_(lanes_in_rows(area, (area.bottom - 1) & -block_side)) {}

  u32 of(u32 block) const {
    // Which blocks lie at a side cannot be predicted, so a side that does not apply gives all ones.
    const auto cut = [](bool at_side, u32 lanes_inside) {
      return lanes_inside | (u32{at_side} - 1);
    };
    return cut((block ^ first_) % blocks_across == 0, left_) &
           cut((block ^ last_) % blocks_across == 0, right_) &
           cut((block ^ first_) < blocks_across, top_) &
           cut((block ^ last_) < blocks_across, bottom_) & all_lanes;
  }

 private:
  u32 first_;
  u32 last_;
  // Those of the blocks at each side.
  u32 left_;
  u32 right_;
  u32 top_;
  u32 bottom_;
};

/// What a triangle does to the blocks of a band.
struct BandCoverage {
  BandBlocks reached = 0;  ///< Those of which it may cover a sample.
  BandBlocks whole = 0;    ///< Those of which it covers every sample.
};

using PerEdge = std::array<Ints, 3>;

/// A triangle's three edge functions, a * x + b * y + c, in subpixels from the corner of one screen
/// tile. A sample is inside the triangle where none of them is negative.
class TileEdges {
 public:
  HWY_INLINE TileEdges(const Triangle& triangle, Rect tile) {
    static constexpr auto next_corner = byte_table([](u32 byte) { return (byte + 4) % 12; });
    static constexpr auto own_corner = byte_table([](u32 byte) { return byte % 12; });
    const auto corners = [&](std::size_t offset) VAQUITA_INLINE {
      const auto* bytes = reinterpret_cast<const u8*>(&triangle) + offset;
      return BitCast(ints, shuffle_bytes(LoadDup128(octets, bytes), own_corner));
    };
    const Ints x = corners(offsetof(Triangle, x)) - splat(subpixels * tile.left);
    const Ints y = corners(offsetof(Triangle, y)) - splat(subpixels * tile.top);
    a_ = y - shuffle_bytes(y, next_corner);
    b_ = shuffle_bytes(x, next_corner) - x;

    // The fill rule: a sample exactly on a left edge (a > 0) or a top edge (a = 0 and b > 0) is
    // inside. The other edges get a bias of -1, which puts it outside. One comparison finds those,
    // as the sign of b settles a tie.
    const Ints bias = VecFromMask(ints, a_ < IfThenZeroElse(b_ > Zero(ints), splat(1)));
    c_ = bias - a_ * x - b_ * y;

    // An edge so far from the tile that its value might not fit only has to keep its sign.
    constexpr s32 safe_distance = 1 << 14;
    if (HWY_LIKELY(AllTrue(ints, (Abs(x) | Abs(y)) < splat(safe_distance)))) return;
    const Floats rough = Neg(to_float(a_) * to_float(x) + to_float(b_) * to_float(y));
    const Floats limited = clamp(rough, -0x1p30F, 0x1p30F);
    c_ = IfThenElse(RebindMask(ints, rough == limited), c_, truncate(limited));
  }

  /// What points of a block add to the functions at its corner.
  HWY_INLINE PerEdge within_block(Ints x, Ints y) const {
    const auto edge = [&](u32 e) VAQUITA_INLINE { return spread(a_)[e] * x + spread(b_)[e] * y; };
    return {edge(0), edge(1), edge(2)};
  }

  HWY_INLINE PerEdge at_corner(u32 block) const {
    return spread(c_ + a_ * splat(steps[block % blocks_across]) +
                  b_ * splat(steps[block / blocks_across]));
  }

  /// A number that is negative at the points that lie outside.
  HWY_INLINE static Ints outside(const PerEdge& corner, const PerEdge& within) {
    return Or3(corner[0] + within[0], corner[1] + within[1], corner[2] + within[2]);
  }

  /// Judges the band that starts at `first_row`. No sample lies within `margin` subpixels of its
  /// block's sides.
  HWY_INLINE BandCoverage cover_band(u32 first_row, s32 margin) const {
    // Over a block, each function is greatest at one corner, and least at the opposite one.
    const Ints side = splat(block_step - 2 * margin);
    const Ints greatest = c_ + b_ * splat(steps[first_row]) + (a_ + b_) * splat(margin) +
                          (Max(a_, Zero(ints)) + Max(b_, Zero(ints))) * side;
    const PerEdge to_least = spread(Neg((Abs(a_) + Abs(b_)) * side));
    const PerEdge to_next_row = spread(b_ * splat(block_step));
    BandBlocks missed = 0;
    BandBlocks cut = 0;
    HWY_UNROLL(4)
    for (u32 column = 0; column < blocks_across; column += lanes) {
      PerEdge best = spread(greatest);
      for (u32 e = 0; e < 3; ++e) best[e] += spread(a_)[e] * load(&steps[column]);
      HWY_UNROLL(4)
      for (u32 row = 0; row < band_rows; ++row) {
        const u32 block = row * blocks_across + column;
        missed |= BandBlocks{negative_lanes(Or3(best[0], best[1], best[2]))} << block;
        cut |= BandBlocks{negative_lanes(outside(best, to_least))} << block;
        for (u32 e = 0; e < 3; ++e) best[e] += to_next_row[e];
      }
    }
    return {~missed, ~cut};
  }

 private:
  static constexpr s32 block_step = block_side * subpixels;
  static constexpr auto steps = per_lane<s32>([](u32 blocks) { return blocks * block_step; });

  HWY_INLINE static PerEdge spread(Ints three) {
    return {Broadcast<0>(three), Broadcast<1>(three), Broadcast<2>(three)};
  }

  // The three edges lie side by side, in every 128 bits.
  Ints a_;
  Ints b_;
  Ints c_;
};

}  // namespace vaquita::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
