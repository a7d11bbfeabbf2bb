#pragma once

#include <vaquita/api/math.hpp>
#include <vaquita/base/windows_macros.hpp>
#include <vaquita/registers/enums.hpp>

namespace vaquita {

struct Camera {
  Vec3 eye{0, 0, 5};
  Vec3 target{};
  Vec3 up{0, 1, 0};
  ProjectionKind projection = ProjectionKind::perspective;
  float fov = 45;          ///< In perspective, the angle from the bottom of the view to the top.
  float height = 2;        ///< The height of an orthographic view, in the world's units.
  float zoom = 1;          ///< Magnifies either kind of view.
  float pixel_aspect = 1;  ///< Width over height. 640x480 stretched to 16:9 has 4/3.
  float near = 0.1F;
  float far = 100;

  /// Makes x and y count the pixels of a viewport from its top left, for drawing in 2D at z = 0.
  static Camera pixels(Rect viewport);

  /// The matrix from the world to eye space, in which the camera looks along -z. Throws Error if
  /// `eye`, `target` and `up` lie on one line.
  Matrix view() const;
  /// The terms of xf::Projection, for a viewport that has `aspect` times as many columns as rows.
  /// Throws Error if a setting is out of range.
  std::array<float, 6> projection_terms(float aspect) const;
};

}  // namespace vaquita
