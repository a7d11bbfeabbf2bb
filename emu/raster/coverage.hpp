// Which samples a triangle covers, and which of those pass an early depth test.
#pragma once

#include "framebuffer/depth_test.hpp"
#include "raster/interpolation.hpp"
#include "raster/tile_job.hpp"

HWY_BEFORE_NAMESPACE();
namespace vaquita::core::HWY_NAMESPACE {

/// Some of a tile's blocks. One flat loop over them mispredicts once a triangle, where a loop over
/// rows and another over columns would mispredict on every row.
class BlockSet {
 public:
  /// The blocks that `area` touches. It must lie in one tile.
  explicit BlockSet(Rect area) {
    const u32 first = block_at({area.left, area.top});
    const u32 last = block_at({area.right - 1, area.bottom - 1});
    const u64 columns =
        ((2U << last % blocks_across) - (1U << first % blocks_across)) * 0x0001'0001'0001'0001ULL;
    const Bits all_rows = Bits{columns} << 64 | columns;
    bits_ = all_rows & ~Bits{0} << first & ~Bits{0} >> (tile_blocks - 1 - last);
  }

  bool empty() const { return bits_ == 0; }
  void keep(std::array<u64, 2> kept) { bits_ &= Bits{kept[1]} << 64 | kept[0]; }
  u32 pop() {
    const auto low = static_cast<u64>(bits_);
    const u32 block =
        std::countr_zero(low) + (low == 0 ? std::countr_zero(static_cast<u64>(bits_ >> 64)) : 0);
    bits_ &= bits_ - 1;
    return block;
  }

 private:
  __extension__ using Bits = unsigned __int128;
  static_assert(tile_blocks == 128 && blocks_across == 16);

  Bits bits_;
};

/// A triangle's edge functions within one tile.
class TileEdges {
 public:
  HWY_INLINE TileEdges(const Triangle& triangle, Rect tile) {
    static constexpr auto steps = per_lane<s32>([](u32 blocks) { return blocks * block_step; });
    const std::array<Edge, 3> edges = triangle.edges();
    HWY_UNROLL(3)
    for (u32 e = 0; e < 3; ++e) {
      a_[e] = edges[e].a;
      b_[e] = edges[e].b;
      // An edge that is far from the tile keeps its sign when its value is clamped.
      const s64 at_corner = std::clamp<s64>(
          edges[e].at({subpixels * tile.left, subpixels * tile.top}), -(1 << 30), 1 << 30);
      HWY_UNROLL(4)
      for (u32 i = 0; i < blocks_across; i += lanes) {
        store(splat(a_[e]) * load(&steps[i]) + splat(static_cast<s32>(at_corner)),
              &by_column_[e][i]);
        if (i < blocks_down) store(splat(b_[e]) * load(&steps[i]), &by_row_[e][i]);
      }
    }
  }

  /// What points of a block add to the functions at its corner.
  HWY_INLINE std::array<Ints, 3> within_block(Ints x, Ints y) const {
    const auto edge = [&](u32 e) VAQUITA_INLINE { return splat(a_[e]) * x + splat(b_[e]) * y; };
    return {edge(0), edge(1), edge(2)};
  }

  HWY_INLINE Choice inside(u32 block, const std::array<Ints, 3>& within) const {
    const auto edge = [&](u32 e) VAQUITA_INLINE {
      return within[e] + (splat(by_column_[e][block % blocks_across]) +
                          splat(by_row_[e][block / blocks_across]));
    };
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
                 splat(block_step * (std::max(a_[e], 0) + std::max(b_[e], 0))) +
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
  static constexpr u32 blocks_down = tile_blocks / blocks_across;

  alignas(64) std::array<PerLane<s32>, 3> by_column_;
  std::array<PerLane<s32>, 3> by_row_;
  std::array<s32, 3> a_;
  std::array<s32, 3> b_;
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
  if (area.width() + area.height() > 6 * block_side) blocks.keep(edges.reached_blocks());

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
