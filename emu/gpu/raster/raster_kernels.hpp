#pragma once

#include "base/simd/ops.hpp"
#include "gpu/raster/tile_job.hpp"

HWY_BEFORE_NAMESPACE();
namespace vaquita::core::HWY_NAMESPACE {

inline bool has_sample_depths(const Batch& batch) {
  return batch.state->late_depth && batch.state->engine->samples > 1;
}

/// Where a trace is to be taken from a batch, and where it goes.
struct Probe {
  FragmentTrace& trace;
  u32 pixel = 0;
};

/// Interpolation, textures, the TEV, the alpha test, the z texture and fog. Returns the colours.
/// `first_lods`, if not null, receives the LODs of the first look-up.
const Argb* shade(Batch& batch, const Probe* probe, s32* first_lods);
/// Late depth and blending. What fails the test leaves the slots' coverage.
void write_batch(Batch& batch, const Argb* colors, Efb& efb, u32 tile);
/// Tells a meter of the look-ups that a console would make for the batch.
void meter_lookups(Batch& batch, Meter& meter);

/// Describes what a triangle is about to do to the probed pixel, if it covers it.
std::optional<FragmentTrace> begin_trace(const Triangle& triangle, TileJob& job);
/// Adds what the pixel holds afterwards.
void end_trace(FragmentTrace& trace, const Triangle& triangle, const TileJob& job);

void draw_tile(TileJob& job);

}  // namespace vaquita::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
