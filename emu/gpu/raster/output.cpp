// A shaded batch's way into the EFB, slot by slot in the order of submission.
#include "gpu/pixel/blending.hpp"
#include "gpu/pixel/depth_test.hpp"
#include "gpu/raster/raster_kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace vaquita::core::HWY_NAMESPACE {
namespace {

void test_late_depth(Batch& batch, u32 sample, TileSamples& stored) {
  const DepthTest test = batch.state->engine->depth;
  const s32* depths =
      (batch.state->depth_per_sample ? batch.sample_depths[sample] : batch.depths).data();
  for (CoveredBlock& slot : batch.slots) {
    const u32 covered = sample_bits(slot.coverage(), sample);
    const u32 passed =
        test_depths(test, covered, load_block(depths), &stored.depth[slot.block() * block_pixels]);
    depths += block_pixels;
    slot.uncover(Coverage{covered ^ passed} << block_pixels * sample);
  }
}

void write_slots(Batch& batch, const Argb* colors, u32 sample, TileSamples& stored) {
  const auto write_all = [&](const PixelEngine engine) VAQUITA_INLINE {
    for (const CoveredBlock& slot : batch.slots) {
      write_colors(engine, sample_bits(slot.coverage(), sample), load_block(colors),
                   &stored.color[slot.block() * block_pixels]);
      colors += block_pixels;
    }
  };
  // The commonest cases get loops of their own. Their settings are constants, so the compiler drops
  // the tests inside write_colors.
  const PixelEngine& engine = *batch.state->engine;
  const auto known = [&](ColorOperation operation) VAQUITA_INLINE {
    PixelEngine plain = engine;
    plain.format = PixelFormat::rgb8_z24;
    plain.written_bits = ~0U;
    plain.operation = operation;
    return plain;
  };
  const bool plain = engine.format == PixelFormat::rgb8_z24 && engine.writes_whole_color();
  if (plain && engine.operation == ColorOperation::replace)
    return write_all(known(ColorOperation::replace));
  if (plain && engine.operation == ColorOperation::blend_by_alpha)
    return write_all(known(ColorOperation::blend_by_alpha));
  write_all(engine);
}

}  // namespace

void write_batch(Batch& batch, const Argb* colors, Efb& efb, u32 tile) {
  for (u32 sample = 0; sample < batch.state->engine->samples; ++sample) {
    if (batch.state->late_depth) test_late_depth(batch, sample, efb.at(tile, sample));
    write_slots(batch, colors, sample, efb.at(tile, sample));
  }
}

}  // namespace vaquita::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
