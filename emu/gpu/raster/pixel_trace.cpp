// Pixel history. Before a triangle is drawn over the traced pixel, that pixel's block goes through
// the ordinary kernels alone, to fill in a trace. Nothing is written to the EFB here.
#include "gpu/pixel/color_formats.hpp"
#include "gpu/raster/coverage.hpp"
#include "gpu/raster/raster_kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace vaquita::core::HWY_NAMESPACE {
namespace {

struct Stored {
  Rgba8 color;
  u32 depth = 0;
};

Stored stored_sample(const TileJob& job, const Triangle& triangle, u32 samples) {
  const TileSamples& tile = job.efb.at(job.tile, std::countr_zero(samples));
  const u32 index = index_in_tile(*job.traced_pixel);
  return {to_rgba(GetLane(decode_color(triangle.state->engine->format, splat(tile.color[index])))),
          tile.depth[index]};
}

}  // namespace

std::optional<FragmentTrace> begin_trace(const Triangle& triangle, TileJob& job) {
  const Point pixel = *job.traced_pixel;
  const PixelState& state = *triangle.state;
  const u32 lane = lane_at(pixel);
  Coverage coverage = 0;
  const auto keep = [&](u32, Coverage covered, Coverage) {
    coverage = covered & in_every_sample(1U << lane);
  };
  const Rect area{pixel.x, pixel.y, pixel.x + 1, pixel.y + 1};
  DepthBounds bounds(job.efb.at(job.tile, 0));
  if (state.engine->samples > 1) {
    Rasterizer<RasterKind{.samples = max_samples}>(state, job.efb, job.tile, bounds)
        .cover(triangle, area, keep);
  } else {
    Rasterizer<RasterKind{}>(state, job.efb, job.tile, bounds).cover(triangle, area, keep);
  }
  if (coverage == 0) return {};

  FragmentTrace trace;
  trace.draw = triangle.origin.draw;
  trace.triangle = triangle.origin.primitive;
  trace.samples = 0;
  for (u32 sample = 0; sample < max_samples; ++sample)
    trace.samples |= static_cast<u8>((sample_bits(coverage, sample) >> lane) << sample);
  const Stored before = stored_sample(job, triangle, trace.samples);
  trace.color_before = before.color;
  trace.depth_before = before.depth;

  Batch& batch = job.scratch.batch;
  CoveredBlock slot{&triangle, u64{block_at(pixel)} << CoveredBlock::block_shift | coverage};
  batch.begin({&slot, 1});
  const TraceTarget traced{trace, lane};
  shade(batch, &traced, nullptr);
  const bool passes_alpha = slot.coverage() != 0;

  // An early test sees the interpolated depth, and a late one the depth after any z texture.
  const u32 sample = std::countr_zero(trace.samples);
  const DepthLanes plane(depth_plane_of(triangle, *state.setup));
  PerLane<s32> interpolated;
  for (u32 first = 0; first < block_pixels; first += lanes) {
    const Position at = TilePoints(batch.tile).from(plane, block_at(pixel), first);
    store(depth_at(plane,
                   state.engine->samples > 1 ? at_sample(at, *state.setup, sample, first) : at),
          &interpolated[first]);
  }
  trace.depth = state.early_depth        ? interpolated[lane]
                : state.depth_per_sample ? batch.sample_depths[sample][lane]
                                         : batch.depths[lane];

  // The test runs on a copy of the stored depth.
  PerLane<u32> stored;
  stored.fill(before.depth);
  const bool passes_depth =
      !state.engine->depth.enabled ||
      test_depths(state.engine->depth, 1, splat_block(static_cast<s32>(trace.depth)),
                  stored.data()) != 0;
  trace.fate = state.early_depth && !passes_depth ? FragmentFate::failed_early_z
               : !passes_alpha                    ? FragmentFate::failed_alpha_test
               : !passes_depth                    ? FragmentFate::failed_late_z
                                                  : FragmentFate::written;
  return trace;
}

void end_trace(FragmentTrace& trace, const Triangle& triangle, const TileJob& job) {
  const Stored after = stored_sample(job, triangle, trace.samples);
  trace.color_after = after.color;
  trace.depth_after = after.depth;
}

}  // namespace vaquita::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
