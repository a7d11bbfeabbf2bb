// The GPU has only a pixel's screen depth z to go by, and must work back to its distance from the
// eye. These terms do that, and scale the result to run from 0 where fog starts to 1 where it ends:
//
//   perspective:   A / (B - z) - C
//   orthographic:  A z - C
//
// Each library then packs B into a magnitude and a shift, with a rounding of its own.
#pragma once

#include <vaquita/registers/enums.hpp>

namespace vaquita {

struct FogTerms {
  float a = 0;
  float b = 0;
  float c = 0;
};

/// All four distances are measured from the eye.
constexpr FogTerms fog_terms(ProjectionKind projection, float start, float end, float near_z,
                             float far_z) {
  const float depth = far_z - near_z;
  const float span = end - start;
  if (projection == ProjectionKind::orthographic) return {depth / span, 0, (start - near_z) / span};
  return {far_z * near_z / (depth * span), far_z / depth, start / span};
}

}  // namespace vaquita
