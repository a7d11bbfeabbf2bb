// The infrared camera in the tip of a remote.
//
// A remote does not know where it points. It reports where its camera, of 1024x768 pixels, sees the
// two lights of the sensor bar, and the program works out the rest. This is that sum backwards, for
// the figures that libogc uses.
#pragma once

#include <array>

#include "console/ios/remote/packet.hpp"
#include "stream/live/controller.hpp"

namespace vaquita::console {

/// The camera follows up to four lights.
using CameraDots = std::array<std::optional<Point>, 4>;

CameraDots sensor_bar_seen_by(const Controller& controller);

// The two forms that the dots take in a report.
inline constexpr std::size_t basic_dots_size = 10;
inline constexpr std::size_t extended_dots_size = 12;
Packet basic_dots(const CameraDots& dots);
Packet extended_dots(const CameraDots& dots);

}  // namespace vaquita::console
