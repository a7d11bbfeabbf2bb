// The part of a PixelState between the last TEV stage and the pixel engine: the alpha test, the z
// texture and fog.
#pragma once

#include "gpu/pixel/pixel_engine.hpp"

namespace vaquita::core {

/// The fog curve is applied to distance - c. The distance is a * z under an orthographic
/// projection, and a / (b - (z >> b_shift)) under a perspective one.
struct Fog {
  FogCurve curve{};
  bool orthographic = false;
  float a = 0;  ///< Scaled for depths of 24 bits.
  s32 b = 0;
  int b_shift = 0;
  float c = 0;
  Argb color = 0;

  bool range_adjusted = false;
  int center = 0;  ///< An EFB column.
  /// In 1/256: at the centre, then every 32 pixels out, and the last one again.
  std::array<u16, 12> range_factors{};

  explicit Fog(const Registers& registers);

  /// What the distance is multiplied by, for the quad whose middle is at `x`.
  float range_factor(int x) const;
};

struct PostTevState {
  bp::AlphaTest alpha_test;
  std::array<CompareRange, 2> alpha_comparisons;
  bool can_discard = false;

  bp::DepthTexture depth_texture;
  u32 depth_bias = 0;
  Fog fog;

  explicit PostTevState(const Registers& registers);

  bool replaces_depth() const { return depth_texture.op != DepthTextureOp::off; }
};

}  // namespace vaquita::core
