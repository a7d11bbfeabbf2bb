// A batch is up to 32 blocks of one screen tile that share a PixelState, on their way through
// shading. Each step of the way (interpolation, a look-up, a TEV instruction, fog, blending) is a
// tight loop over the whole batch, which stays in the first-level cache.
//
// Each block takes one slot, and pixel `lane` of slot n is element 16 * n + lane of every PerPixel
// array. Small triangles that cover different pixels of a block can share its slot, so that a dense
// mesh still fills the vectors. These things must hold:
//   - Slots are in the order of submission, because blending and late depth go through them in
//     turn. A block whose pixels are covered twice takes two slots.
//   - The first triangle in a slot fills in all 16 lanes, covered or not. Kernels run on every
//   lane,
//     and none may see a value that is left over from another batch.
//   - Only a slot's coverage says which lanes are written.
#pragma once

#include "gpu/handoff/draw_state.hpp"
#include "gpu/handoff/triangle.hpp"

namespace vaquita::core {

inline constexpr u32 batch_slots = 32;
inline constexpr u32 batch_pixels = batch_slots * block_pixels;
inline constexpr u32 max_indirect_stages = 4;

/// The number of an array that holds one component of a TEV value for every pixel of the batch.
using Temporary = u8;
inline constexpr u32 max_temporaries = 64;
/// It takes the results that nothing reads.
inline constexpr Temporary unused_temporary = 0;

template <class T>
using PerPixel = std::array<T, batch_pixels>;

/// Texture coordinates, in 1/128 of a texel.
struct Coordinates {
  PerPixel<s32> u;
  PerPixel<s32> v;
};

/// How the coordinates change from the first pixel of each quad to its two neighbours.
struct Slopes {
  PerPixel<s32> u_per_x;
  PerPixel<s32> v_per_x;
  PerPixel<s32> u_per_y;
  PerPixel<s32> v_per_y;
};

/// One block of the batch.
struct BlockSlot {
  const Triangle* triangle = nullptr;  ///< The first to cover it.
  Coverage coverage = 0;               ///< Of that triangle and of its guests.
  u32 block = 0;

  /// Counted from the start of the queue. Slots that are counted have no guests.
  u32 draw() const { return triangle->origin.draw; }
};

/// A later triangle that shares a slot, because it covers other pixels.
struct SlotGuest {
  const Triangle* triangle = nullptr;
  Coverage coverage = 0;
  u32 block = 0;
  u32 slot = 0;
};

struct Batch {
  const PixelState* state = nullptr;
  Rect tile;
  u32 slot_count = 0;
  u32 guest_count = 0;
  std::array<BlockSlot, batch_slots> slots;
  std::array<SlotGuest, 3 * batch_slots> guests;

  alignas(64) PerPixel<Argb> colors;
  PerPixel<Argb> texels;
  PerPixel<s32> depths;  ///< At the evaluation point.
  Coordinates coordinates;
  Slopes slopes;
  std::array<PerPixel<u16>, max_temporaries> temporaries;

  std::array<PerPixel<s32>, max_samples> sample_depths;
  std::array<PerPixel<Argb>, max_indirect_stages> indirect_texels;
  Coordinates offset_coordinates;  ///< After the indirect command of the latest stage.

  u32 pixel_count() const { return slot_count * block_pixels; }
  std::span<BlockSlot> used_slots() { return std::span(slots).first(slot_count); }
  std::span<const BlockSlot> used_slots() const { return std::span(slots).first(slot_count); }
  std::span<const SlotGuest> used_guests() const { return std::span(guests).first(guest_count); }
};

}  // namespace vaquita::core
