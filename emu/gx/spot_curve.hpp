// The GPU knows nothing of a spot light's cone. It only evaluates a quadratic in the cosine of the
// angle from the light's axis, and these are the quadratics that the console's libraries give it.
#pragma once

#include <array>
#include <vaquita/base/types.hpp>

namespace vaquita {

/// Numbered as libogc's GX_SP_ constants are.
enum class SpotShape : u8 { off, flat, cos, cos2, sharp, ring1, ring2 };

/// The terms from the constant up. `edge` is the cosine of the cutoff angle.
constexpr std::array<float, 3> spot_curve(SpotShape shape, float edge) {
  const float span = 1 - edge;
  const float square = span * span;
  switch (shape) {
    case SpotShape::flat:
      return {-1000 * edge, 1000, 0};
    case SpotShape::cos:
      return {-edge / span, 1 / span, 0};
    case SpotShape::cos2:
      return {0, -edge / span, 1 / span};
    case SpotShape::sharp:
      return {edge * (edge - 2) / square, 2 / square, -1 / square};
    case SpotShape::ring1:
      return {-4 * edge / square, 4 * (1 + edge) / square, -4 / square};
    case SpotShape::ring2:
      return {1 - 2 * edge * edge / square, 4 * edge / square, -2 / square};
    default:
      return {1, 0, 0};
  }
}

}  // namespace vaquita
