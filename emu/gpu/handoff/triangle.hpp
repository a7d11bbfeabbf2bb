// What the geometry stage hands to the rasteriser.
#pragma once

#include "base/arena.hpp"
#include "gpu/handoff/screen_tiles.hpp"

namespace vaquita::core {

struct PixelState;

/// Vertices snap down to twelfths of a pixel, and a pixel is sampled at 6/12. That puts the
/// threshold for a vertical edge at 7/12.
/// Evidence: a console test (hwtests, rasterization.cpp).
/// Test: "A left edge covers a pixel up to 7/12".
inline constexpr int subpixels = 12;
/// Snapped coordinates are held within this, so that an edge function fits 32 bits inside a tile.
inline constexpr s32 subpixel_limit = 1 << 18;

/// Where in a pixel attributes are evaluated. The console's point is unknown. This one, Dolphin's,
/// keeps a texture that is drawn at a simple scale off the boundaries between its texels.
inline constexpr float evaluation_point = 0.495F;

/// Depth over the EFB, through (x, y, z).
struct DepthPlane {
  float x = 0;
  float y = 0;
  float z = 0;
  float per_x = 0;
  float per_y = 0;
};

/// Four attributes over the EFB. They have `value` at the (x, y) of the triangle's depth plane.
struct AttributePlanes {
  Row value;
  Row per_x;
  Row per_y;
};

/// Which primitive of which queued draw.
struct Origin {
  u16 draw = 0;  ///< Counted from the start of the queue.
  u16 primitive = 0;

  friend bool operator==(Origin, Origin) = default;
};

/// In memory it is followed by an AttributePlanes for each of its draw's varyings. The alignment
/// keeps its size a whole number of Rows where pointers are short, too.
struct alignas(sizeof(Row)) Triangle {
  /// Its corners, clockwise, in subpixels of the EFB.
  std::array<s32, 3> x;
  std::array<s32, 3> y;
  std::array<s16, 4> box;  ///< The Rect of the pixels that it may cover.
  DepthPlane depth;
  Origin origin;
  const PixelState* state;

  /// A Triangle can stand for both halves of an upright rectangle. It then covers all of its box,
  /// and has no use for corners.
  bool is_rectangle() const { return x[0] == INT32_MIN; }
  void make_rectangle() { x[0] = INT32_MIN; }
  Rect bounds() const { return {box[0], box[1], box[2], box[3]}; }
  const AttributePlanes& planes(u32 varying) const {
    return reinterpret_cast<const AttributePlanes*>(this + 1)[varying];
  }
};
static_assert(sizeof(Triangle) == cache_line_size, "with pointers of either 32 or 64 bits");

}  // namespace vaquita::core
