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
//     lane, and none may see a value that is left over from another batch.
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

/// What one triangle covers of one block. A tile lists thousands of these, so they are kept small.
struct alignas(sizeof(Row)) CoveredBlock {
  // `bits` has the coverage in its low 48 bits. Above that it has two of the PixelState's flags, to
  // save following two pointers for them, then a guest's slot, and the block's number.
  static constexpr u64 opaque = u64{1} << 48;
  static constexpr u64 skip_if_hidden = u64{1} << 49;
  static constexpr int slot_shift = 50;
  static constexpr int block_shift = 56;
  static_assert(batch_slots <= 1 << (block_shift - slot_shift));

  const Triangle* triangle;
  u64 bits;

  u32 block() const { return static_cast<u32>(bits >> block_shift); }
  u32 slot() const { return static_cast<u32>(bits >> slot_shift) % batch_slots; }
  Coverage coverage() const { return bits & in_every_sample(all_lanes); }
  void uncover(Coverage samples) { bits &= ~samples; }
  /// Counted from the start of the queue.
  u32 draw() const { return triangle->origin.draw; }
};

struct Batch {
  const PixelState* state = nullptr;
  Rect tile;
  /// Each has the first triangle to cover it, and the coverage of that and of its guests. Slots
  /// that are counted have no guests.
  std::span<CoveredBlock> slots;
  /// Later triangles that share a slot, because they cover other pixels.
  std::span<const CoveredBlock> guests;

  alignas(64) PerPixel<Argb> colors;
  PerPixel<Argb> texels;
  PerPixel<s32> depths;  ///< At the evaluation point.
  Coordinates coordinates;
  Slopes slopes;
  std::array<PerPixel<u16>, max_temporaries> temporaries;

  std::array<PerPixel<s32>, max_samples> sample_depths;
  std::array<PerPixel<Argb>, max_indirect_stages> indirect_texels;
  Coordinates offset_coordinates;  ///< After the indirect command of the latest stage.

  /// Starts on these blocks, which share a PixelState. They are not copied, and shading takes what
  /// it discards out of the slots' coverage.
  void begin(std::span<CoveredBlock> new_slots, std::span<const CoveredBlock> new_guests = {}) {
    state = new_slots[0].triangle->state;
    slots = new_slots;
    guests = new_guests;
  }
  u32 pixel_count() const { return static_cast<u32>(slots.size()) * block_pixels; }
};

}  // namespace vaquita::core
