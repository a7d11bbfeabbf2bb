// Which samples a triangle covers, and which of those pass an early depth test.
#pragma once

#include "base/uint128.hpp"
#include "gpu/pixel/depth_test.hpp"
#include "gpu/raster/interpolation.hpp"
#include "gpu/raster/tile_job.hpp"

HWY_BEFORE_NAMESPACE();
namespace vaquita::core::HWY_NAMESPACE {

/// Some of a tile's blocks. One flat loop over them mispredicts once a triangle, where a loop over
/// rows and another over columns would mispredict on every row.
class BlockSet {
 public:
  /// The blocks that `area` touches. It must lie in one tile.
  explicit BlockSet(Rect area) {
    static constexpr auto rows_before = [] {
      std::array<Uint128, screen_tile_blocks / blocks_across + 1> rows{};
      for (u32 row = 1; row < rows.size(); ++row)
        rows[row] = rows[row - 1] << blocks_across | low_bits(blocks_across);
      return rows;
    }();
    const auto column_of = [](int x) {
      return static_cast<u32>(x) % screen_tile_width / block_side;
    };
    const auto row_of = [](int y) { return static_cast<u32>(y) % screen_tile_height / block_side; };
    // A row of blocks has 16 bits. The product repeats the wanted columns in four rows.
    const u64 columns = ((2U << column_of(area.right - 1)) - (1U << column_of(area.left))) *
                        0x0001'0001'0001'0001ULL;
    bits_ = Uint128(columns, columns) &
            (rows_before[row_of(area.bottom - 1) + 1] ^ rows_before[row_of(area.top)]);
  }

  bool empty() const { return bits_ == 0; }
  void keep(std::array<u64, 2> kept) { bits_ = bits_ & Uint128(kept[1], kept[0]); }
  u32 pop() {
    const u32 block =
        std::countr_zero(bits_.low) + (bits_.low == 0 ? std::countr_zero(bits_.high) : 0);
    bits_ = bits_ & (bits_ - 1);
    return block;
  }

 private:
  static_assert(screen_tile_blocks == 128 && blocks_across == 16);

  Uint128 bits_;
};

/// A triangle's three edge functions, a * x + b * y + c, in subpixels from the corner of one screen
/// tile. A sample is inside the triangle where none of them is negative.
class TileEdges {
 public:
  /// The three edges are worked out side by side, in every 128 bits.
  HWY_INLINE TileEdges(const Triangle& triangle, Rect tile) {
    static constexpr auto next_corner = byte_table([](u32 byte) { return (byte + 4) % 12; });
    static constexpr auto steps = per_lane<s32>([](u32 blocks) { return blocks * block_step; });
    const auto corners = [&](std::size_t offset) VAQUITA_INLINE {
      return BitCast(ints, LoadDup128(octets, reinterpret_cast<const u8*>(&triangle) + offset));
    };
    const Ints x = corners(offsetof(Triangle, x)) - splat(subpixels * tile.left);
    const Ints y = corners(offsetof(Triangle, y)) - splat(subpixels * tile.top);
    const Ints a = y - shuffle_bytes(y, next_corner);
    const Ints b = shuffle_bytes(x, next_corner) - x;

    // The fill rule: a sample exactly on a left edge (a > 0) or a top edge (a = 0 and b > 0) is
    // inside. The other edges get a bias of -1, which puts it outside. One sum tests for both
    // kinds.
    const Ints b_is_positive = Min(Max(b, Zero(ints)), splat(1));
    const Choice left_or_top = a + a + b_is_positive > Zero(ints);
    const Ints bias = IfThenZeroElse(left_or_top, splat(-1));
    // An edge so far from the tile that its value might not fit only has to keep its sign.
    const Floats rough = Neg(to_float(a) * to_float(x) + to_float(b) * to_float(y));
    const Floats limited = clamp(rough, -0x1p30F, 0x1p30F);
    const Ints c =
        IfThenElse(RebindMask(ints, rough == limited), bias - a * x - b * y, truncate(limited));

    const auto spread = [](Ints three) VAQUITA_INLINE {
      return std::array{Broadcast<0>(three), Broadcast<1>(three), Broadcast<2>(three)};
    };
    a_ = spread(a);
    b_ = spread(b);
    HWY_UNROLL(3)
    for (u32 e = 0; e < 3; ++e) {
      HWY_UNROLL(4)
      for (u32 i = 0; i < blocks_across; i += lanes) {
        store(a_[e] * load(&steps[i]) + spread(c)[e], &by_column_[e][i]);
        if (i < blocks_down) store(b_[e] * load(&steps[i]), &by_row_[e][i]);
      }
    }
  }

  /// What points of a block add to the functions at its corner.
  HWY_INLINE std::array<Ints, 3> within_block(Ints x, Ints y) const {
    const auto edge = [&](u32 e) VAQUITA_INLINE { return a_[e] * x + b_[e] * y; };
    return {edge(0), edge(1), edge(2)};
  }

  HWY_INLINE Choice inside(u32 block, const std::array<Ints, 3>& within) const {
    const auto edge = [&](u32 e) VAQUITA_INLINE {
      return within[e] + (splat(by_column_[e][block % blocks_across]) +
                          splat(by_row_[e][block / blocks_across]));
    };
    // The OR is negative if any of the three is.
    return Or3(edge(0), edge(1), edge(2)) > splat(-1);
  }

  /// The blocks that have a corner inside each edge.
  HWY_INLINE std::array<u64, 2> reached_blocks() const {
    std::array<u64, 2> reached{};
    HWY_UNROLL(4)
    for (u32 column = 0; column < blocks_across; column += lanes) {
      HWY_UNROLL(8)
      for (u32 row = 0; row < blocks_down; ++row) {
        const auto best_corner = [&](u32 e) VAQUITA_INLINE {
          return load(&by_column_[e][column]) +
                 splat(block_step) * (Max(a_[e], Zero(ints)) + Max(b_[e], Zero(ints))) +
                 splat(by_row_[e][row]);
        };
        const u32 block = row * blocks_across + column;
        reached[block / 64] |=
            u64{bits_of(Or3(best_corner(0), best_corner(1), best_corner(2)) > splat(-1))}
            << block % 64;
      }
    }
    return reached;
  }

 private:
  static constexpr s32 block_step = block_side * subpixels;
  static constexpr u32 blocks_down = screen_tile_blocks / blocks_across;

  // For each edge. The function at a block's corner is its column's entry plus its row's.
  alignas(64) std::array<PerLane<s32>, 3> by_column_;
  std::array<PerLane<s32>, 3> by_row_;
  std::array<Ints, 3> a_;
  std::array<Ints, 3> b_;
};

/// Calls `take(block, covered, passed)` for the blocks of `area` that the triangle may cover.
/// Without `TestDepth`, all that is covered passes.
template <u32 Samples, bool TestDepth, class Take>
HWY_INLINE void cover(const Triangle& triangle, Rect area, Efb& efb, u32 tile, Rect tile_rect,
                      const Take& take) {
  constexpr u32 vectors = Samples * block_parts;
  const SetupState& setup = *triangle.state->setup;
  const DepthTest test = triangle.state->engine->depth;
  const DepthPlane plane = depth_plane_of(triangle);
  const TilePoints points(tile_rect);
  const TileEdges edges(triangle, tile_rect);
  const bool whole_blocks = setup.whole_blocks;
  BlockSet blocks(area);
  // For a small triangle, visiting its empty blocks costs less than finding out which they are.
  constexpr int small_extent = 6 * block_side;
  if (area.width() + area.height() > small_extent) blocks.keep(edges.reached_blocks());

  std::array<std::array<Ints, 3>, vectors> within_block;
  HWY_UNROLL(12)
  for (u32 i = 0; i < vectors; ++i) {
    const u32 lane = i % block_parts * lanes;
    within_block[i] = edges.within_block(widened(&setup.sample_x[i / block_parts][lane]),
                                         widened(&setup.sample_y[i / block_parts][lane]));
  }
  std::array<u32*, Samples> depths;
  for (u32 sample = 0; sample < Samples; ++sample)
    depths[sample] = efb.at(tile, sample).depth.data();

  while (!blocks.empty()) {
    const u32 block = blocks.pop();
    Coverage covered = 0;
    Coverage passed = 0;
    HWY_UNROLL(12)
    for (u32 i = 0; i < vectors; ++i) {
      const u32 lane = i % block_parts * lanes;
      Choice inside = edges.inside(block, within_block[i]);
      if (HWY_UNLIKELY(!whole_blocks)) {
        const Point corner = block_corner(tile_rect, block);
        inside = And(inside, lanes_of(lanes_in_columns(area, corner.x) &
                                          lanes_in_rows(area, corner.y) & setup.writable_lanes,
                                      lane));
      }
      covered |= Coverage{bits_of(inside)} << i * lanes;
      if constexpr (TestDepth) {
        const Position pixel = points.from(plane, block, lane);
        const Ints depth =
            depth_at(plane, Samples > 1 ? at_sample(pixel, setup, i / block_parts, lane) : pixel);
        passed |= Coverage{bits_of(test_depth(
                      test, inside, depth, depths[i / block_parts] + block * block_pixels + lane))}
                  << i * lanes;
      }
    }
    take(block, covered, TestDepth ? passed : covered);
  }
}

}  // namespace vaquita::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
