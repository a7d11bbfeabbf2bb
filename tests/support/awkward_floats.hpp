// The floats on which processors are most likely to disagree.
#pragma once

#include <array>
#include <limits>
#include <vaquita/base/types.hpp>
#include <vector>

namespace vaquita::test {

inline constexpr std::array awkward_floats{std::numeric_limits<float>::quiet_NaN(),
                                           -std::numeric_limits<float>::quiet_NaN(),
                                           std::numeric_limits<float>::signaling_NaN(),
                                           std::numeric_limits<float>::infinity(),
                                           -std::numeric_limits<float>::infinity(),
                                           std::numeric_limits<float>::max(),
                                           std::numeric_limits<float>::lowest(),
                                           std::numeric_limits<float>::denorm_min(),
                                           0.0F,
                                           -0.0F,
                                           3e9F,
                                           -1e20F};

/// Before each draw, puts one of them into a matrix, a light, the viewport or the
/// projection, and at times into the fog.
std::vector<u8> with_awkward_floats(ByteSpan commands, u32 seed);

}  // namespace vaquita::test
