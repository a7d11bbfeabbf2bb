#include "base/trigonometry.hpp"

#include <bit>
#include <cmath>
#include <limits>
#include <numbers>

#include "support/catch.hpp"

namespace vaquita::test {
namespace {

/// The C library's double-precision results are good to 29 more bits than a float holds, so they
/// say which float is nearest.
float nearest(double value) { return static_cast<float>(value); }

TEST_CASE("Sines, cosines and tangents are the nearest float, for angles of every size") {
#ifdef __MINGW32__
  const u32 end = std::bit_cast<u32>(1024.0F);  // Its library loses the digits of larger angles.
#else
  const u32 end = std::bit_cast<u32>(std::numeric_limits<float>::infinity());
#endif
  int wrong = 0;
  for (u32 bits = 0; bits < end; bits += 10'007) {
    const float angle = std::bit_cast<float>(bits) * (bits % 2 == 0 ? 1.0F : -1.0F);
    const trig::SinCos turn = trig::sin_cos(angle);
    wrong += turn.sin != nearest(std::sin(double{angle}));
    wrong += turn.cos != nearest(std::cos(double{angle}));
    wrong += trig::tan(angle) != nearest(std::tan(double{angle}));
  }
  CHECK(wrong == 0);
}

TEST_CASE("Angles next to a multiple of a right angle keep their precision") {
  // For a small error e, sin(pi + e) is -e, and tan(pi/2 + e) is -1/e.
  constexpr float pi = std::numbers::pi_v<float>;
  constexpr double error = 8.742278000372485e-8;
  CHECK(trig::sin_cos(pi).sin == nearest(-error));
  CHECK(trig::sin_cos(pi).cos == -1);
  CHECK(trig::tan(pi / 2) == nearest(-2 / error));
}

TEST_CASE("Zero keeps its sign, and an angle that is not finite gives NaN") {
  CHECK(std::signbit(trig::sin_cos(-0.0F).sin));
  CHECK(trig::sin_cos(0).cos == 1);
  CHECK(std::isnan(trig::sin_cos(INFINITY).cos));
  CHECK(std::isnan(trig::tan(NAN)));
}

TEST_CASE("The arctangent is the nearest float in every quadrant and on every axis") {
  int wrong = 0;
  for (int row = -50; row <= 50; ++row) {
    for (int column = -50; column <= 50; ++column) {
      const float y = static_cast<float>(row) / 50;
      const float x = static_cast<float>(column) / 50;
      wrong += trig::atan2(y, x) != nearest(std::atan2(double{y}, double{x}));
    }
  }
  CHECK(wrong == 0);
}

}  // namespace
}  // namespace vaquita::test
