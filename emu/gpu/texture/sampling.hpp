// Texture look-ups for a batch of blocks.
#pragma once

#include "base/simd/ops.hpp"
#include "gpu/handoff/batch.hpp"
#include "gpu/handoff/varyings.hpp"
#include "gpu/texture/indirect_offset.hpp"
#include "gpu/texture/sampler.hpp"

HWY_BEFORE_NAMESPACE();
namespace vaquita::core::HWY_NAMESPACE {

/// Stores the differences across the quads of one vector of coordinates, in the chosen lanes.
HWY_INLINE void store_slopes(Choice chosen, Ints u, Ints v, Slopes& slopes, u32 index) {
  store_where(chosen, Broadcast<1>(u) - Broadcast<0>(u), &slopes.u_per_x[index]);
  store_where(chosen, Broadcast<1>(v) - Broadcast<0>(v), &slopes.v_per_x[index]);
  store_where(chosen, Broadcast<2>(u) - Broadcast<0>(u), &slopes.u_per_y[index]);
  store_where(chosen, Broadcast<2>(v) - Broadcast<0>(v), &slopes.v_per_y[index]);
}

/// Looks up the first `count` pixels.
void sample(Sampler sampler, const Coordinates& at, const Slopes& slopes, u32 count, Argb* texels);
/// The clamped LOD, in 1/16, that those look-ups use.
void find_lods(const Sampler& sampler, const Slopes& slopes, u32 count, s32* lods);
/// Which texture tiles they read, judged by the first pixel of each quad.
void find_texel_reads(Sampler sampler, const Coordinates& at, const Slopes& slopes, u32 count,
                      TexelReads& reads);

/// Applies a TEV stage's indirect command to its coordinates. `offsets` are the texels of the
/// indirect stage, if it is enabled. `carried` holds the previous stage's result, and then this
/// one's.
void offset_coordinates(const IndirectOffset& indirect, const Argb* offsets, const Coordinates& own,
                        u32 count, Coordinates& carried);
/// Spreads the bump alpha of each texel over all four channels.
void extract_bump_alpha(bp::IndirectCommand command, bool normalize, const Argb* offsets, u32 count,
                        Argb* colors);

/// Interleaves two rows of texels into entries of a DecodedTexture.
void pair_texels(std::span<const Argb> upper, const Argb* lower, u64* pairs);

}  // namespace vaquita::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
