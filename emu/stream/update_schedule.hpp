#pragma once

#include <vaquita/stream/source.hpp>

namespace vaquita {

/// A frame's updates in the order, and at the positions, at which they take effect. See
/// MemoryUpdate. `registers` are those at the start of the frame.
std::vector<MemoryUpdate> schedule_updates(const Frame& frame, const Registers& registers);

}  // namespace vaquita
