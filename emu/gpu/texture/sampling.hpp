// Texture look-ups for a batch of blocks.
#pragma once

#include "base/simd/ops.hpp"
#include "gpu/handoff/batch.hpp"
#include "gpu/handoff/varyings.hpp"
#include "gpu/texture/indirect_offset.hpp"
#include "gpu/texture/sampler.hpp"

HWY_BEFORE_NAMESPACE();
namespace vaquita::core::HWY_NAMESPACE {

/// Has `put(values, array)` store the differences across the quads of a block of coordinates.
template <class Put>
HWY_INLINE void put_slopes(const Block<Ints>& u, const Block<Ints>& v, Slopes& slopes,
                           const Put& put) {
  const auto put_axis = [&](const Block<Ints>& values, PerPixel<s32>& per_x,
                            PerPixel<s32>& per_y) VAQUITA_INLINE {
    const Block<Ints> from_first = per_part([&](u32 lane) VAQUITA_INLINE {
      return values[lane / lanes] - Broadcast<0>(values[lane / lanes]);
    });
    put(per_part([&](u32 lane) VAQUITA_INLINE { return Broadcast<1>(from_first[lane / lanes]); }),
        per_x);
    put(per_part([&](u32 lane) VAQUITA_INLINE { return Broadcast<2>(from_first[lane / lanes]); }),
        per_y);
  };
  put_axis(u, slopes.u_per_x, slopes.u_per_y);
  put_axis(v, slopes.v_per_x, slopes.v_per_y);
}

/// Looks up the first `count` pixels.
void sample(const Sampler& sampler, const Coordinates& at, const Slopes& slopes, u32 count,
            Argb* texels);
/// The clamped LOD, in 1/16, that those look-ups use.
void find_lods(const Sampler& sampler, const Slopes& slopes, u32 count, s32* lods);

/// Applies a TEV stage's indirect command to its coordinates. `offsets` are the texels of the
/// indirect stage, if it is enabled. `carried` holds the previous stage's result, and then this
/// one's.
void offset_coordinates(const IndirectOffset& indirect, const Argb* offsets, const Coordinates& own,
                        u32 count, Coordinates& carried);
/// Spreads the bump alpha of each texel over all four channels.
void extract_bump_alpha(bp::IndirectCommand command, bool normalize, const Argb* offsets, u32 count,
                        Argb* colors);

void store_texel_pairs(std::span<const Argb> upper, const Argb* lower, u8* entries);

}  // namespace vaquita::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
