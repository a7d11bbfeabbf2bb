// The models and pictures of the showcase.
#pragma once

#include "common.hpp"

namespace vaquita::roms {

inline constexpr Color haze = rgb(0xF0A078);
inline constexpr float leap_radius = 2.4F;

/// A panorama from the zenith down to the horizon, with the sun in the middle.
Color evening_sky(Vec2 uv);
/// Slopes of small waves, as Warp::offsets.
Color ripples(Vec2 uv);

/// Islands, and a lighthouse with its lamp at the given point.
Geometry coast(Vec3 lamp);
/// A disc out to the horizon. Its alpha is how much it reflects, seen from near its middle.
Geometry sea();
/// A vaquita, from its flukes at x = -1 to its nose at x = 1, arched to follow its leap.
Geometry porpoise();

}  // namespace vaquita::roms
