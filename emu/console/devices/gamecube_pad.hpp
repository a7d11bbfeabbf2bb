// The standard GameCube controller, as the serial interface hears it. It has no motor.
#pragma once

#include <vector>

#include "stream/live/controller.hpp"

namespace vaquita::console {

/// The eight bytes with which a pad answers a poll, the first of them at the top.
u64 pad_report(const Controller& controller);

/// A pad's answer to the command that begins with this byte. It is empty for one that a pad does
/// not know.
std::vector<u8> pad_answer(u8 command, const Controller& controller);

}  // namespace vaquita::console
