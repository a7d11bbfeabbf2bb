// The most that a capture may hold, which bounds the memory that a corrupt file can ask for. Real
// captures stay a hundred times below these limits.
#pragma once

#include <vaquita/base/types.hpp>

namespace vaquita::dff {

inline constexpr std::size_t max_frames = 1'000'000;
inline constexpr std::size_t max_updates_per_frame = 1'000'000;
inline constexpr u64 max_update_bytes_per_frame = u64{1} << 30;

}  // namespace vaquita::dff
