// What drawing a screen tile tells its RasterCounters, beyond single calls.
#pragma once

#include "gpu/raster/batching.hpp"
#include "gpu/raster/raster_kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace vaquita::core::HWY_NAMESPACE {

/// Records a draw as the last writer of these pixels. A draw that is counted as it is rasterised
/// gets here before an earlier one that is counted when shaded, so the higher number has to win.
HWY_INLINE void record_writer(RasterCounters& counters, u32 draw, u32 block, Coverage coverage) {
  const Words writer = splat(counters.writer_number(draw));
  u32* writers = counters.last_writers(block);
  for (u32 lane = 0; lane < block_pixels; lane += lanes) {
    const Words written = choose(lanes_of(pixel_bits(coverage), lane), writer, Zero(words));
    store(Max(load(writers + lane), written), writers + lane);
  }
}

/// Counts a triangle that has been rasterised. `passed` is what early z has left of `covered`.
HWY_INLINE void count_triangle(RasterCounters& counters, const Triangle& triangle,
                               QuadHistogram covered, std::span<const CoveredBlock> passed) {
  const DrawState& state = *triangle.state;
  const bool sure_to_write = !state.counted_when_shaded && state.engine->mode.color_write;
  QuadHistogram shaded;
  for (const CoveredBlock& entry : passed) {
    shaded.add(pixel_bits(entry.coverage()));
    if (sure_to_write)
      record_writer(counters, triangle.origin.draw, entry.block(), entry.coverage());
  }
  counters.rasterized(triangle, covered, shaded);
}

/// Counts a batch that has been written to the EFB.
HWY_INLINE void count_written(RasterCounters& counters, Batch& batch, const Argb* colors) {
  counters.written(batch);
  if (counters.keeps_layers()) counters.add_layers(batch, colors);
  if (!batch.state->engine->mode.color_write) return;
  for (const BlockSlot& slot : batch.used_slots())
    record_writer(counters, slot.draw(), slot.block, slot.coverage);
}

/// Counts the look-ups of a list, and returns for how many of its entries. A console makes them for
/// hidden pixels too, and for each triangle's quads separately, so nothing is dropped and no slot
/// is shared. If the list `may_grow`, its last batch is left for later, so that the batches do not
/// depend on when they are counted.
inline u32 count_listed_lookups(RasterCounters& counters, std::span<const CoveredBlock> list,
                                bool may_grow, Batch& batch) {
  u32 counted = 0;
  while (counted < list.size()) {
    if (list[counted].triangle->state->program->maps.none()) {
      ++counted;
      continue;
    }
    const u32 taken = fill_batch(batch, list.subspan(counted), false);
    if (may_grow && counted + taken == list.size()) break;
    count_lookups(batch, counters);
    counted += taken;
  }
  return counted;
}

}  // namespace vaquita::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
