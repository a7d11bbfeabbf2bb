#pragma once

#include <vaquita/gx/registers.hpp>
#include <vector>

namespace vaquita {

/// The commands that turn one state of the registers into another. They leave out the registers
/// whose writes would start an action.
std::vector<u8> writes_between(const Registers& from, const Registers& to);

}  // namespace vaquita
