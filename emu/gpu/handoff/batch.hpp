// Blocks of pixels that share a DrawState, on their way through shading. Each step of the way is a
// tight loop over the whole batch, which stays in the first-level cache.
#pragma once

#include "gpu/handoff/draw_state.hpp"
#include "gpu/handoff/triangle.hpp"

namespace vaquita::core {

inline constexpr u32 batch_slots = 32;
inline constexpr u32 max_planes = 64;

template <class T>
using PerPixel = std::array<T, batch_slots * block_pixels>;

/// In sampler units.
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

/// What a look-up asks of texture memory, quad by quad.
struct QuadDemands {
  using PerQuad = std::array<u32, batch_slots * 4>;

  std::array<PerQuad, 2> tiles;  ///< As 0xYYXXLL00, at the finer level and the coarser.
  PerQuad tile_count;            ///< How many its texels spread over.
  PerQuad probes;
};

/// One block of the batch. Several small triangles can share it, if they cover different pixels.
struct BlockSlot {
  Coverage coverage = 0;
  u32 block = 0;
  u32 draw = 0;  ///< Of its last triangle, counted from the start of the queue.
};

/// One triangle's share of a slot.
struct Visit {
  const Triangle* triangle = nullptr;
  u16 block = 0;
  u16 first_pixel = 0;
  u16 lanes = 0;  ///< Those that it fills in.
};

struct Batch {
  const DrawState* state = nullptr;
  Rect tile;
  u32 slot_count = 0;
  u32 visit_count = 0;
  std::array<BlockSlot, batch_slots> slots;
  std::array<Visit, 4 * batch_slots> visits;

  alignas(64) PerPixel<Argb> colors;
  PerPixel<Argb> texels;
  PerPixel<s32> depths;  ///< At the evaluation point.
  Coordinates coordinates;
  Slopes slopes;
  std::array<PerPixel<u16>, max_planes> planes;

  std::array<PerPixel<s32>, max_samples> sample_depths;
  std::array<PerPixel<Argb>, 4> indirect_texels;
  Coordinates offset_coordinates;

  u32 pixel_count() const { return slot_count * block_pixels; }
  std::span<BlockSlot> used_slots() { return std::span(slots).first(slot_count); }
  std::span<const Visit> used_visits() const { return std::span(visits).first(visit_count); }
};

}  // namespace vaquita::core
