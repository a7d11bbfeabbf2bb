// The vector steps that draw a screen tile.
#pragma once

#include "base/simd/ops.hpp"
#include "gpu/raster/lookup_counter.hpp"
#include "gpu/raster/tile_job.hpp"

HWY_BEFORE_NAMESPACE();
namespace vaquita::core::HWY_NAMESPACE {

/// Which pixel of a batch is to be traced, and where its trace goes.
struct TraceTarget {
  FragmentTrace& trace;
  u32 pixel = 0;
};

/// Interpolation, textures, the TEV, the alpha test, the z texture and fog. Returns the colours.
/// `first_lods`, if not null, receives the LODs of the first look-up.
const Argb* shade(Batch& batch, const TraceTarget* traced, s32* first_lods);
/// Late depth and blending. What fails the test leaves the slots' coverage.
void write_batch(Batch& batch, const Argb* colors, Efb& efb, u32 tile);
/// Hands the counter the coordinates of each look-up that a console would make for the batch.
void count_lookups(Batch& batch, LookupCounter& counters);

/// Describes what a triangle is about to do to the traced pixel, if it covers it.
std::optional<FragmentTrace> begin_trace(const Triangle& triangle, TileJob& job);
/// Adds what the pixel holds afterwards.
void end_trace(FragmentTrace& trace, const Triangle& triangle, const TileJob& job);

void draw_tile(TileJob& job);

}  // namespace vaquita::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
