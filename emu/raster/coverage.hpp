// Which samples a triangle covers, and which of those pass an early depth test.
#pragma once

#include "framebuffer/depth_test.hpp"
#include "raster/interpolation.hpp"
#include "raster/tile_job.hpp"

HWY_BEFORE_NAMESPACE();
namespace vaquita::core::HWY_NAMESPACE {

/// Calls `take(block, covered, passed)` for each block of `area`, covered or not.
/// The area lies in one tile. Without `TestDepth`, all that is covered passes.
template <u32 Samples, bool TestDepth, class Take>
HWY_INLINE void cover(const Triangle& triangle, Rect area, Efb& efb, u32 tile, const Take& take) {
  constexpr u32 vectors = Samples * block_parts;
  constexpr s32 block_subpixels = block_side * subpixels;
  const SetupState& setup = *triangle.state->setup;
  const PixelEngine engine = *triangle.state->engine;
  const DepthPlane plane = depth_plane_of(triangle);
  const Point start{area.left & -block_side, area.top & -block_side};

  // An edge that is far from the tile keeps its sign when its value is clamped.
  const std::array<Edge, 3> edges = triangle.edges();
  std::array<std::array<Ints, 3>, vectors> at_row_start;
  std::array<Position, vectors> points;
  HWY_UNROLL(12)
  for (u32 i = 0; i < vectors; ++i) {
    const u32 sample = i / block_parts;
    const u32 lane = i % block_parts * lanes;
    HWY_UNROLL(3)
    for (u32 e = 0; e < 3; ++e) {
      const s64 at_start = std::clamp<s64>(edges[e].at({subpixels * start.x, subpixels * start.y}),
                                           -(1 << 30), 1 << 30);
      at_row_start[i][e] = splat(static_cast<s32>(at_start)) +
                           splat(edges[e].a) * widened(&setup.sample_x[sample][lane]) +
                           splat(edges[e].b) * widened(&setup.sample_y[sample][lane]);
    }
    points[i] = depth_points(setup, Samples, sample, lane);
  }
  const auto advance = [](auto& values, s32 first, s32 second, s32 third) VAQUITA_INLINE {
    HWY_UNROLL(12)
    for (u32 i = 0; i < vectors; ++i) {
      values[i] = {values[i][0] + splat(first * block_subpixels),
                   values[i][1] + splat(second * block_subpixels),
                   values[i][2] + splat(third * block_subpixels)};
    }
  };

  const int last_x = (area.right - 1) & -block_side;
  const u32 first_columns = lanes_in_columns(area, start.x);
  const u32 last_columns = lanes_in_columns(area, last_x);
  std::array<u32*, Samples> depths;
  for (u32 sample = 0; sample < Samples; ++sample)
    depths[sample] = efb.at(tile, sample).depth.data();

  for (int y = start.y; y < area.bottom; y += block_side) {
    const u32 rows = lanes_in_rows(area, y) & setup.writable_lanes;
    auto values = at_row_start;
    u32 block = block_at({start.x, y});
    u32 allowed = rows & first_columns;
    for (int x = start.x; x <= last_x; x += block_side, ++block) {
      Coverage covered = 0;
      Coverage passed = 0;
      HWY_UNROLL(12)
      for (u32 i = 0; i < vectors; ++i) {
        const u32 lane = i % block_parts * lanes;
        const Choice inside =
            And(lanes_of(allowed, lane), Or3(values[i][0], values[i][1], values[i][2]) > splat(-1));
        covered |= Coverage{bits_of(inside)} << i * lanes;
        if constexpr (TestDepth) {
          const Ints depth = depth_at(
              plane, relative_to(plane, static_cast<float>(x), static_cast<float>(y), points[i]));
          passed |=
              Coverage{bits_of(test_depth(engine, inside, depth,
                                          depths[i / block_parts] + block * block_pixels + lane))}
              << i * lanes;
        }
      }
      take(block, covered, TestDepth ? passed : covered);
      advance(values, edges[0].a, edges[1].a, edges[2].a);
      allowed = x + block_side == last_x ? rows & last_columns : rows;
    }
    advance(at_row_start, edges[0].b, edges[1].b, edges[2].b);
  }
}

}  // namespace vaquita::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
