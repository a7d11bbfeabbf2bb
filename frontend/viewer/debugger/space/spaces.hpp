// The three spaces that a vertex passes through, as the 3D view shows them.
#pragma once

#include <optional>
#include <vaquita/analysis/inspect/draw_geometry.hpp>
#include <vaquita/api/math.hpp>

namespace vaquita::viewer {

enum class Space : u8 { model, eye, clip };

constexpr Vec3 as_vector(const std::array<float, 3>& parts) {
  return {parts[0], parts[1], parts[2]};
}

/// Takes points between the spaces of one draw.
///
/// Clip space is shown after the divide by w, where the view volume is a box. Its z, which GX runs
/// from -1 at the near plane to 0 at the far one, is shown from 1 to -1. That makes the box a cube,
/// with its near side where the camera is in eye space.
class SpaceMap {
 public:
  /// `matrix_row` chooses the position matrix that leads from model space to eye space.
  SpaceMap(const Registers& registers, u32 matrix_row, Space space);

  Space space() const { return space_; }
  ProjectionKind projection() const { return projection_; }
  /// Nothing for a point that has no place in the space: one that is not finite, lies behind the
  /// camera in clip space, or would need the inverse of a matrix that has none.
  std::optional<Vec3> from_eye(Vec3 eye) const;
  /// `is_own` says that the vertex is of the draw that this map is for.
  std::optional<Vec3> place_of(const inspect::PlacedVertex& vertex, bool is_own) const;
  /// The point that has these x/w and y/w, and lies on the near or the far plane.
  std::optional<Vec3> on_near_plane(float x, float y) const { return on_plane({x, y, -1}); }
  std::optional<Vec3> on_far_plane(float x, float y) const { return on_plane({x, y, 0}); }
  /// Whether a triangle that the GPU sees as clockwise looks anticlockwise from the camera here.
  bool mirrors() const { return mirrors_; }

 private:
  std::optional<Vec3> on_plane(Vec3 divided) const;

  Space space_;
  ProjectionKind projection_;
  std::array<float, 6> terms_{};
  std::optional<Matrix> eye_to_model_;
  bool mirrors_ = false;
};

/// Where a point of clip space is shown, if it lies in front of the camera.
std::optional<Vec3> after_divide(const std::array<float, 4>& clip);

}  // namespace vaquita::viewer
