// Which samples a triangle covers, and which of those pass an early depth test.
#pragma once

#include "gpu/raster/depth_bounds.hpp"
#include "gpu/raster/edges.hpp"
#include "gpu/raster/interpolation.hpp"
#include "gpu/raster/tile_job.hpp"

HWY_BEFORE_NAMESPACE();
namespace vaquita::core::HWY_NAMESPACE {

/// What is known of a PixelState when its Rasterizer is compiled.
struct RasterKind {
  u32 samples = 1;
  bool tests_depth = false;
  /// Depths have 24 bits, and neither the scissor nor the field mask divides a block.
  bool plain = false;
  /// Observers count what is rasterised. So a hidden triangle is not skipped, and a textured one's
  /// blocks come row by row. Otherwise the wholly covered blocks, which need less work, come first.
  bool counted = false;
};

/// Rasterises triangles of one PixelState in one screen tile.
template <RasterKind Kind>
class Rasterizer {
 public:
  HWY_INLINE Rasterizer(const PixelState& state, Efb& efb, u32 tile, DepthBounds& bounds)
      : setup_(*state.setup),
        in_order_(Kind.counted && state.program->maps.any()),
        bounds_(bounds),
        test_(state.engine->depth),
        tile_(screen_tile_area(tile)),
        points_(tile_),
        whole_blocks_(Kind.plain || setup_.whole_blocks) {
    if (Kind.plain) test_.narrow = false;
    for (u32 sample = 0; sample < Kind.samples; ++sample)
      depths_[sample] = efb.at(tile, sample).depth.data();
  }

  /// Calls `take(block, covered, passed)` for the blocks of `area` that the triangle may cover.
  /// With no depth test, all that is covered passes. `area` must lie in the tile.
  template <class Take>
  HWY_INLINE void cover(const Triangle& triangle, Rect area, const Take& take) const {
    const DepthLanes plane(depth_plane_of(triangle, setup_));
    const BlockRange range(area);
    // For a small triangle, visiting every block costs less than finding out which are empty.
    constexpr int small_extent = 5 * block_side;
    const bool small =
        area.width() + area.height() <= small_extent && range.last - range.start < band_blocks;
    if (Kind.tests_depth && test_.write && (small || !Kind.plain)) bounds_.forget();
    const DepthVerdict verdict = !Kind.tests_depth      ? DepthVerdict::all_pass
                                 : small || !Kind.plain ? DepthVerdict::unknown
                                                        : bounds_.judge(test_, plane, area);
    if (verdict == DepthVerdict::all_fail && !Kind.counted) return;
    const bool compares = verdict != DepthVerdict::all_pass;
    const bool touches_depth = compares || (Kind.tests_depth && test_.write);
    if (Kind.samples == 1 && triangle.is_rectangle())
      return cover_rectangle(plane, area, range, touches_depth, take);

    const TileEdges edges(triangle, tile_);
    std::array<Block<PerEdge>, Kind.samples> within;
    for (u32 sample = 0; sample < Kind.samples; ++sample) {
      within[sample] = per_part([&](u32 lane) VAQUITA_INLINE {
        return Kind.samples == 1 ? edges.within_block(load(&center_x[lane % (block_pixels / 2)]),
                                                      load(&center_y[lane]))
                                 : edges.within_block(widened(&setup_.sample_x[sample][lane]),
                                                      widened(&setup_.sample_y[sample][lane]));
      });
    }

    // `outside_at(sample, lane)` says which samples of a vector are not covered.
    const auto visit = [&](u32 block, bool tests_depth, const auto& outside_at) VAQUITA_INLINE {
      Coverage missed = 0;
      Coverage lost = 0;
      HWY_UNROLL(3)
      for (u32 sample = 0; sample < Kind.samples; ++sample) {
        const Block<Choice> outside =
            per_part([&](u32 lane) VAQUITA_INLINE { return outside_at(sample, lane); });
        missed |= Coverage{bits_of(outside)} << sample * block_pixels;
        lost |= Coverage{tests_depth ? test_block(plane, block, sample, outside) : bits_of(outside)}
                << sample * block_pixels;
      }
      take(block, missed ^ all_samples, lost ^ all_samples);
    };
    const auto visit_whole = [&](u32 start, BandBlocks blocks, bool tests_depth) VAQUITA_INLINE {
      for (; blocks != 0; blocks &= blocks - 1) {
        const u32 block = start + std::countr_zero(blocks);
        if (tests_depth) {
          visit(block, true, [](u32, u32) VAQUITA_INLINE { return MaskFromVec(Zero(ints)); });
          continue;
        }
        if (Kind.tests_depth && test_.write)
          store_block(depths_at(plane, block, 0),
                      reinterpret_cast<s32*>(depths_[0]) + block * block_pixels);
        take(block, all_samples, all_samples);
      }
    };
    const auto visit_cut = [&](u32 start, BandBlocks blocks, bool tests_depth) VAQUITA_INLINE {
      for (; blocks != 0; blocks &= blocks - 1) {
        const u32 block = start + std::countr_zero(blocks);
        const PerEdge corner = edges.at_corner(block);
        visit(block, tests_depth, [&](u32 sample, u32 lane) VAQUITA_INLINE {
          const Choice outside =
              TileEdges::outside(corner, within[sample][lane / lanes]) < Zero(ints);
          return whole_blocks_ ? outside : Or(outside, lanes_of(~writable(area, block), lane));
        });
      }
    };

    if (small) return visit_cut(range.start, range.in_band(range.start), Kind.tests_depth);
    for (u32 start = range.start; start <= range.last; start += band_blocks) {
      const BandCoverage band =
          edges.cover_band(start / blocks_across, Kind.samples == 1 ? subpixels / 2 : 0);
      const BandBlocks reached = range.in_band(start) & band.reached;
      const BandBlocks whole = whole_blocks_ && !in_order_ ? reached & band.whole : 0;
      compares ? visit_whole(start, whole, true) : visit_whole(start, whole, false);
      visit_cut(start, reached & ~whole, touches_depth);
    }
  }

 private:
  static constexpr Coverage all_samples = (Coverage{1} << Kind.samples * block_pixels) - 1;
  static constexpr auto center_x =
      per_lane<s32>([](u32 lane) { return SetupState::pixel_centers[0][lane]; });
  static constexpr auto center_y =
      per_lane<s32>([](u32 lane) { return SetupState::pixel_centers[1][lane]; });

  template <class Take>
  HWY_INLINE void cover_rectangle(const DepthLanes& plane, Rect area, const BlockRange& range,
                                  bool tests_depth, const Take& take) const {
    const AreaLanes inside(area);
    for (u32 start = range.start; start <= range.last; start += band_blocks) {
      for (BandBlocks blocks = range.in_band(start); blocks != 0; blocks &= blocks - 1) {
        const u32 block = start + std::countr_zero(blocks);
        const u32 covered = inside.of(block) & setup_.writable_lanes;
        take(block, covered,
             tests_depth ? test_depths(test_, covered, depths_at(plane, block, 0),
                                       depths_[0] + block * block_pixels)
                         : covered);
      }
    }
  }

  /// The lanes of a block that the scissor and the field mask let through.
  HWY_INLINE u32 writable(Rect area, u32 block) const {
    const Point corner = block_corner(tile_, block);
    return lanes_in_columns(area, corner.x) & lanes_in_rows(area, corner.y) & setup_.writable_lanes;
  }

  HWY_INLINE Block<Ints> depths_at(const DepthLanes& plane, u32 block, u32 sample) const {
    return per_part([&](u32 lane) VAQUITA_INLINE {
      const Position pixel = points_.from(plane, block, lane);
      return depth_at(plane, Kind.samples > 1 ? at_sample(pixel, setup_, sample, lane) : pixel);
    });
  }

  /// Tests one sample of each of a block's pixels, and returns a bit for each that is lost.
  HWY_INLINE u32 test_block(const DepthLanes& plane, u32 block, u32 sample,
                            const Block<Choice>& outside) const {
    return bits_of(test_depths(test_, outside, depths_at(plane, block, sample),
                               depths_[sample] + block * block_pixels));
  }

  const SetupState& setup_;
  bool in_order_;
  DepthBounds& bounds_;
  DepthTest test_;
  Rect tile_;
  TilePoints points_;
  bool whole_blocks_;
  std::array<u32*, Kind.samples> depths_;
};

}  // namespace vaquita::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
