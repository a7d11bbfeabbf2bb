#include <vaquita/api/camera.hpp>

#include "base/require.hpp"

namespace vaquita {

Camera Camera::pixels(Rect viewport) {
  const auto columns = static_cast<float>(viewport.width());
  const auto rows = static_cast<float>(viewport.height());
  return {.eye = {columns / 2, rows / 2, -1},
          .target = {columns / 2, rows / 2, 0},
          .up = {0, -1, 0},
          .projection = ProjectionKind::orthographic,
          .height = rows};
}

Matrix Camera::view() const {
  const Vec3 back = normalize(eye - target);
  const Vec3 right = normalize(cross(up, back));
  require(length(back) > 0, "a camera's eye and target must be two different points");
  require(length(right) > 0, "a camera cannot look along its `up`: give it another");
  return Matrix::from_axes(right, cross(back, right), back, eye).inverse();
}

// GX puts the near plane at a z/w of -1, and the far plane at 0.
std::array<float, 6> Camera::projection_terms(float aspect) const {
  require(zoom > 0 && pixel_aspect > 0 && height > 0 && aspect > 0,
          "a camera's height, zoom and aspect must be above 0");
  require(near < far && std::isfinite(far - near),
          "a camera's near plane ({}) must come before its far plane ({}), and both be finite",
          near, far);
  const float wide = aspect * pixel_aspect;
  const float depth = far - near;
  if (projection == ProjectionKind::orthographic) {
    const float y = 2 * zoom / height;
    return {y / wide, 0, y, 0, -1 / depth, -far / depth};
  }
  require(near > 0, "in perspective the near plane must be above 0, not {}", near);
  require(fov > 0 && fov < 180, "a field of view is between 0 and 180 degrees, not {}", fov);
  const float y = zoom * cosine(fov / 2) / sine(fov / 2);
  return {y / wide, 0, y, 0, -near / depth, -far * near / depth};
}

}  // namespace vaquita
