// The special-purpose registers, other than XER, LR and CTR. Most only keep what is written.
#pragma once

#include "console/cpu/core.hpp"

namespace vaquita::console::gekko {

/// Gives them the values that a loader leaves.
void reset_special_registers(State& state, Console console);

// The core must be settled. Both may throw a Crash.
u32 read_special_register(const Core& core, u32 number);
void write_special_register(Core& core, u32 number, u32 value);

}  // namespace vaquita::console::gekko
