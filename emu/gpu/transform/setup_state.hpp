// The part of a DrawState that places a triangle: projection, viewport, scissor and samples.
#pragma once

#include <optional>
#include <vaquita/gx/registers.hpp>

#include "gpu/handoff/triangle.hpp"

namespace vaquita::core {

/// A part of the scissor box that lands inside the EFB. The scissor offset wraps at 1024, so a box
/// can have several.
/// Evidence: a console test (hwtests).
/// Test: "The scissor offset wraps, and the box does not".
struct ScissorPart {
  Rect box;      ///< On the screen.
  Point offset;  ///< What to subtract to reach the EFB.
};

struct SetupState {
  std::array<float, 6> projection{};
  bool orthographic = false;
  std::array<float, 3> viewport_scale{};
  std::array<float, 3> viewport_offset{};
  xf::ClipDisable clip_disable;
  Cull cull{};
  bp::LinePoint line_point;

  Point scissor_offset;
  Rect bounds;  ///< Round all the scissor_parts.
  u32 scissor_part_count = 0;
  std::array<ScissorPart, 9> scissor_parts{};

  u32 samples = 1;
  u32 work_per_pixel = 0;  ///< In the units of GpuOptions::work_limit.
  /// From a block's corner to each of its samples, in twelfths of a pixel.
  std::array<PerLane<u8>, max_samples> sample_x{};
  std::array<PerLane<u8>, max_samples> sample_y{};
  static constexpr std::array<PerLane<u8>, 2> pixel_centers{
      per_lane<u8>([](u32 lane) { return subpixels * lane_x(lane) + subpixels / 2; }),
      per_lane<u8>([](u32 lane) { return subpixels * lane_y(lane) + subpixels / 2; })};
  u32 writable_lanes = 0;  ///< Those of the rows that the field mask lets through.
  /// Neither the scissor nor the field mask divides a block.
  bool whole_blocks = false;
  std::optional<DepthPlane> frozen_depth;  ///< Set under z-freeze.

  SetupState(const Registers& registers, const DepthPlane& last_plane);

  /// From the screen to the EFB, for what needs one answer however many parts the scissor has.
  Point main_offset() const {
    return scissor_part_count > 0 ? scissor_parts[0].offset : scissor_offset;
  }
};

}  // namespace vaquita::core
