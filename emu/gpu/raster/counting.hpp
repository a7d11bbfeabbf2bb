// What drawing a screen tile tells its RasterCounters, beyond single calls.
#pragma once

#include "gpu/raster/raster_kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace vaquita::core::HWY_NAMESPACE {

HWY_INLINE void record_writer(RasterCounters& counters, u32 draw, u32 block, Coverage coverage) {
  const Words writer = splat(counters.writer_number(draw));
  u32* writers = counters.last_writers(block);
  HWY_UNROLL(4)
  for (u32 lane = 0; lane < block_pixels; lane += lanes)
    store_where(lanes_of(pixel_bits(coverage), lane), writer, writers + lane);
}

/// Records the last writers of blocks that share a PixelState, if that state writes all that it
/// shades. For any other state, count_written records them.
HWY_INLINE void record_sure_writers(RasterCounters& counters,
                                    std::span<const CoveredBlock> blocks) {
  const PixelState& state = *blocks[0].triangle->state;
  if (state.counted_when_shaded || !state.engine->mode.color_write) return;
  for (const CoveredBlock& entry : blocks)
    record_writer(counters, entry.triangle->origin.draw, entry.block(), entry.coverage());
}

/// Adds a triangle's fragments to the tallies of their pixels. Every 128 bits take one PixelTally.
HWY_INLINE void tally_fragments(RasterCounters& counters, const Triangle& triangle,
                                std::span<const TestedBlock> blocks) {
  const auto in_every_row = [](PixelTally tally) VAQUITA_INLINE {
    return LoadDup128(words, std::bit_cast<std::array<u32, 4>>(tally).data());
  };
  const Words if_failed = in_every_row({.fragments = 1, .depth_failures = 1, .lod = 0});
  const Words if_shaded =
      in_every_row({.fragments = 1, .stages = triangle.state->program->stage_count, .lod = 0});
  static constexpr auto first_bits = per_lane<u32>([](u32 lane) { return 1U << lane / 4; });
  for (const TestedBlock block : blocks) {
    if (block.covered == 0) continue;
    auto* tallies = reinterpret_cast<u32*>(counters.tallies(block.block));
    HWY_UNROLL(4)
    for (u32 pixel = 0; pixel < block_pixels; pixel += lanes / 4, tallies += lanes) {
      const auto among = [pixel](u32 pixels) VAQUITA_INLINE {
        return TestBit(splat(pixels >> pixel), load(first_bits.data()));
      };
      store(load(tallies) + IfThenElse(among(block.shaded), if_shaded,
                                       IfThenElseZero(among(block.covered), if_failed)),
            tallies);
    }
  }
}

/// Counts a batch that has been written to the EFB.
HWY_INLINE void count_written(RasterCounters& counters, Batch& batch, const Argb* colors) {
  counters.written(batch);
  if (counters.keeps_layers()) counters.add_layers(batch, colors);
  if (!batch.state->engine->mode.color_write) return;
  for (const CoveredBlock& slot : batch.slots)
    record_writer(counters, slot.draw(), slot.block(), slot.coverage());
}

}  // namespace vaquita::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
