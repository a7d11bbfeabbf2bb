// The camera of the 3D view, which circles round a sphere.
#pragma once

#include "viewer/debugger/space/space_scene.hpp"

namespace vaquita::viewer {

/// Places in the picture run from (0, 0) at its top left to (1, 1).
struct Orbit {
  Vec3 centre;
  float distance = 1;
  float yaw = 50;  ///< In degrees. At 0 and 0 it looks the way that the program's camera does.
  float pitch = 22;
  float aspect = 1;  ///< The picture's width over its height.

  void fit(const Sphere& sphere);
  void turn(Vec2 degrees);
  /// Moves the scene across the picture.
  void pan(Vec2 step);

  std::optional<Vec2> project(Vec3 point) const;
  Ray ray_through(Vec2 place) const;
  /// The largest picture that the EFB holds, up to this width.
  Image render(const SpaceScene& scene, int width) const;

  friend bool operator==(const Orbit&, const Orbit&) = default;

 private:
  /// From the scene to a space in which the camera is at the origin, and the centre at z = -1.
  Matrix view() const;
  /// Half of what the picture spans at the centre, as a share of `distance`.
  Vec2 half_view() const;
};

}  // namespace vaquita::viewer
