// Which texture tiles look-ups would read from TMEM. Only observers ask.
#pragma once

#include "base/simd/ops.hpp"
#include "gpu/probes/texture_tile_log.hpp"
#include "gpu/texture/sampler.hpp"

HWY_BEFORE_NAMESPACE();
namespace vaquita::core::HWY_NAMESPACE {

/// One look-up for each quad of some blocks. Here a lane stands for a whole block, not for a pixel.
struct QuadLookups {
  using PerBlock = std::array<s32, batch_slots>;

  u32 block_count;
  PerBlock pixels;  ///< A bit for each that is covered. It is 0 up to the end of the last vector.
  /// Not 0 if the block is of a triangle so large that a sample of its texture tiles will do.
  PerBlock sampled;
  // At the first pixel of each of a block's quads.
  std::array<PerBlock, block_quads> u;
  std::array<PerBlock, block_quads> v;
  Slopes slopes;  ///< Element n serves all of block n.
};

void find_texel_reads(Sampler sampler, const QuadLookups& lookups, TexelReads& reads);

}  // namespace vaquita::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
