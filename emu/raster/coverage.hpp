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
struct TileEdges {
  static constexpr s32 block_step = block_side * subpixels;

  std::array<s32, 3> a;
  std::array<s32, 3> b;
  std::array<s32, 3> at_corner;

  HWY_INLINE TileEdges(const Triangle& triangle, Rect tile) {
    const std::array<Edge, 3> edges = triangle.edges();
    HWY_UNROLL(3)
    for (u32 e = 0; e < 3; ++e) {
      a[e] = edges[e].a;
      b[e] = edges[e].b;
      // An edge that is far from the tile keeps its sign when its value is clamped.
      at_corner[e] = static_cast<s32>(std::clamp<s64>(
          edges[e].at({subpixels * tile.left, subpixels * tile.top}), -(1 << 30), 1 << 30));
    }
  }

  /// The blocks that have a corner inside each edge.
  HWY_INLINE std::array<u64, 2> reached_blocks() const {
    std::array<u64, 2> reached{};
    HWY_UNROLL(4)
    for (u32 column = 0; column < blocks_across; column += lanes) {
      const auto best_corner = [&](u32 e) VAQUITA_INLINE {
        return splat(at_corner[e] + block_step * (std::max(a[e], 0) + std::max(b[e], 0))) +
               splat(a[e] * block_step) * Iota(ints, static_cast<s32>(column));
      };
      std::array<Ints, 3> values{best_corner(0), best_corner(1), best_corner(2)};
      HWY_UNROLL(8)
      for (u32 block = column; block < tile_blocks; block += blocks_across) {
        reached[block / 64] |= u64{bits_of(Or3(values[0], values[1], values[2]) > splat(-1))}
                               << block % 64;
        values = {values[0] + splat(b[0] * block_step), values[1] + splat(b[1] * block_step),
                  values[2] + splat(b[2] * block_step)};
      }
    }
    return reached;
  }
};

/// Calls `take(block, covered, passed)` for the blocks of `area` that the triangle may cover.
/// Without `TestDepth`, all that is covered passes.
template <u32 Samples, bool TestDepth, class Take>
HWY_INLINE void cover(const Triangle& triangle, Rect area, Efb& efb, u32 tile, Rect tile_rect,
                      const Take& take) {
  constexpr u32 vectors = Samples * block_parts;
  static constexpr auto steps =
      per_lane<s32>([](u32 blocks) { return blocks * TileEdges::block_step; });
  const SetupState& setup = *triangle.state->setup;
  const DepthTest test = triangle.state->engine->depth;
  const DepthPlane plane = depth_plane_of(triangle);
  const TilePoints points(tile_rect);
  const TileEdges edges(triangle, tile_rect);
  const bool whole_blocks = setup.whole_blocks;
  BlockSet blocks(area);
  if (area.width() + area.height() > 6 * block_side) blocks.keep(edges.reached_blocks());

  std::array<std::array<Ints, 3>, vectors> in_first_block;
  HWY_UNROLL(12)
  for (u32 i = 0; i < vectors; ++i) {
    const Ints x = widened(&setup.sample_x[i / block_parts][i % block_parts * lanes]);
    const Ints y = widened(&setup.sample_y[i / block_parts][i % block_parts * lanes]);
    const auto edge = [&](u32 e) VAQUITA_INLINE {
      return splat(edges.at_corner[e]) + splat(edges.a[e]) * x + splat(edges.b[e]) * y;
    };
    in_first_block[i] = {edge(0), edge(1), edge(2)};
  }
  std::array<u32*, Samples> depths;
  for (u32 sample = 0; sample < Samples; ++sample)
    depths[sample] = efb.at(tile, sample).depth.data();

  while (!blocks.empty()) {
    const u32 block = blocks.pop();
    const auto offset = [&](u32 e) VAQUITA_INLINE {
      return splat(edges.a[e] * steps[block % blocks_across] +
                   edges.b[e] * steps[block / blocks_across]);
    };
    const std::array<Ints, 3> offsets{offset(0), offset(1), offset(2)};
    Coverage covered = 0;
    Coverage passed = 0;
    HWY_UNROLL(12)
    for (u32 i = 0; i < vectors; ++i) {
      const u32 lane = i % block_parts * lanes;
      const auto& first = in_first_block[i];
      Choice inside =
          Or3(first[0] + offsets[0], first[1] + offsets[1], first[2] + offsets[2]) > splat(-1);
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
