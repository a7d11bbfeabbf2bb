#include "gpu/tev/post_tev.hpp"

#include <cmath>

#include "gx/alpha_test.hpp"

namespace vaquita::core {
namespace {

constexpr int range_factor_unit = 256;
constexpr int range_factor_spacing = 32;  ///< In pixels.
constexpr int farthest_range_factor = 10 * range_factor_spacing;

/// The console takes an exponent of 255 for infinity, whatever the mantissa.
float infinite_for_nan(float value) {
  return std::isnan(value) ? std::copysign(INFINITY, value) : value;
}

}  // namespace

Fog::Fog(const Registers& registers) : curve(registers.get<bp::FogMode>().curve) {
  if (curve == FogCurve::off) return;
  const auto mode = registers.get<bp::FogMode>();
  const auto rgb = registers.get<bp::FogColor>();
  orthographic = mode.projection == ProjectionKind::orthographic;
  a = infinite_for_nan(registers.get<bp::FogA>().value) * (orthographic ? 0x1p-24F : 0x1p24F);
  b = static_cast<s32>(registers.get<bp::FogBMagnitude>().value);
  b_shift = static_cast<int>(registers.get<bp::FogBShift>().value);
  c = infinite_for_nan(mode.c);
  color = to_argb({rgb.r, rgb.g, rgb.b});
  // Games set both a and c to infinity, and get either full fog or none.
  // Evidence: console pictures (dolphin-emu/dolphin pull 6348).
  // Test: "Infinite fog parameters give all or nothing".
  if (!std::isfinite(registers.get<bp::FogA>().value) && std::isinf(c)) {
    c = a > 0 && c > 0 ? -1 : 0;
    a = 0;
  }

  const auto range = registers.get<bp::FogRange>();
  range_adjusted = range.enable;
  center = static_cast<int>(range.center) - screen_origin;
  range_factors[0] = range_factor_unit;
  for (u32 pair = 0; pair < bp::FogRangeFactors::slot.count; ++pair) {
    const auto factors = registers.get<bp::FogRangeFactors>(pair);
    range_factors[2 * pair + 1] = static_cast<u16>(factors.even);
    range_factors[2 * pair + 2] = static_cast<u16>(factors.odd);
  }
  range_factors[11] = range_factors[10];
}

// The entries are the multipliers themselves, as the console's library computes them. Dolphin puts
// them under a square root. How the console interpolates between them is unknown.
float Fog::range_factor(int x) const {
  const int distance = std::min(std::abs(x - center), farthest_range_factor);
  const int before = range_factors[distance / range_factor_spacing];
  const int after = range_factors[distance / range_factor_spacing + 1];
  const int scaled =
      range_factor_spacing * before + (after - before) * (distance % range_factor_spacing);
  return static_cast<float>(scaled) / (range_factor_spacing * range_factor_unit);
}

PostTevState::PostTevState(const Registers& registers)
    : alpha_test(registers.get<bp::AlphaTest>()),
      alpha_comparisons{CompareRange(alpha_test.func0), CompareRange(alpha_test.func1)},
      can_discard(vaquita::can_discard(alpha_test)),
      depth_texture(registers.get<bp::DepthTexture>()),
      depth_bias(registers.get<bp::DepthTextureBias>().value),
      fog(registers) {}

}  // namespace vaquita::core
