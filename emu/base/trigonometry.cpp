#include "base/trigonometry.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace vaquita::trig {
namespace {

using std::numbers::pi;

/// Taylor's series for the sine, up to x^15. It is as exact as a double for |x| <= pi/4, and within
/// 1e-11 for |x| <= pi/2.
double sin_series(double x) {
  double sum = 1;
  for (int power = 15; power > 1; power -= 2) sum = 1 - sum * x * x / (power * (power - 1));
  return x * sum;
}

/// The sum of these is 2/pi, to enough places for the largest float. Each has only 24 significant
/// bits, so its product with a float is exact in a double.
constexpr std::array two_over_pi{0xA2F983p-24,  0x6E4E44p-48,  0x1529FCp-72,
                                 0x2757D1p-96,  0xF534DDp-120, 0xC0DB62p-144,
                                 0x95993Cp-168, 0x439041p-192, 0xFE5163p-216};

/// An angle as a whole number of quarter turns, and the rest.
struct ReducedAngle {
  int quarter_turns = 0;  ///< Right only modulo 4.
  double radians = 0;     ///< From -pi/4 to pi/4.
};

/// Multiplies by 2/pi one piece at a time, and takes the whole turns out of each product before
/// they can crowd out the fraction (Payne and Hanek's method).
ReducedAngle reduce(float radians) {
  if (std::abs(radians) < pi / 4) return {0, radians};
  int quarter_turns = 0;
  double fraction = 0;
  for (const double piece : two_over_pi) {
    const double product = radians * piece;
    if (std::abs(product) < std::abs(fraction) * 0x1p-60) break;  // The rest cannot change it.
    fraction += product - 4 * std::rint(product / 4);
    const double whole = std::rint(fraction);
    quarter_turns += static_cast<int>(whole);
    fraction -= whole;
  }
  return {quarter_turns, fraction * (pi / 2)};
}

/// The sine and the cosine, before they are rounded to floats.
std::array<double, 2> precise_sin_cos(float radians) {
  if (!std::isfinite(radians)) return {NAN, NAN};
  const ReducedAngle angle = reduce(radians);
  const double sin = sin_series(angle.radians);
  const double cos = std::sqrt(1 - sin * sin);
  // Each quarter turn moves both of them one place along this cycle.
  const std::array cycle{sin, cos, -sin, -cos};
  return {cycle[angle.quarter_turns & 3], cycle[(angle.quarter_turns + 1) & 3]};
}

/// The arctangent of a slope from 0 to 1. Halving the angle twice makes the series short.
double atan_series(double slope) {
  for (int halving = 0; halving < 2; ++halving) slope /= 1 + std::sqrt(1 + slope * slope);
  double sum = 0;
  for (int power = 23; power > 0; power -= 2) sum = 1.0 / power - sum * slope * slope;
  return 4 * slope * sum;
}

}  // namespace

SinCos sin_cos(float radians) {
  const auto [sin, cos] = precise_sin_cos(radians);
  return {static_cast<float>(sin), static_cast<float>(cos)};
}

float tan(float radians) {
  const auto [sin, cos] = precise_sin_cos(radians);
  return static_cast<float>(sin / cos);
}

float atan2(float y, float x) {
  const double across = std::abs(x);
  const double up = std::abs(y);
  double angle = up == 0 ? 0 : atan_series(std::min(across, up) / std::max(across, up));
  if (up > across) angle = pi / 2 - angle;
  if (std::signbit(x)) angle = pi - angle;
  return std::copysign(static_cast<float>(angle), y);
}

float sin_degrees(double degrees) {
  // Folding the angle to between -90 and 90 degrees loses nothing, as both steps are exact.
  double angle = std::remainder(degrees, 360);
  if (std::abs(angle) > 90) angle = std::copysign(180, angle) - angle;
  return static_cast<float>(sin_series(angle * (pi / 180)));
}

}  // namespace vaquita::trig
