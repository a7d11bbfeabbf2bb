// Trigonometry that gives the same bits on every machine.
//
// IEEE 754 does not say how sinf and its like round, and C libraries differ in the last bit, which
// is enough to move a pixel. These functions use only operations whose results it does fix. They
// work in double precision and round once, so they give the float nearest to the true value, except
// where that value lies extremely close to halfway between two floats.
#pragma once

namespace vaquita::trig {

struct SinCos {
  float sin = 0;
  float cos = 0;
};

/// Takes an angle of any size. Infinity and NaN give NaN.
SinCos sin_cos(float radians);
float tan(float radians);
/// The angle of the point (x, y), from -pi to pi, as std::atan2 gives it. Both must be finite.
float atan2(float y, float x);

/// Exact at multiples of 90 degrees, which radians cannot express.
float sin_degrees(double degrees);

}  // namespace vaquita::trig
