// From an instruction word to its handler and operands.
#pragma once

#include <optional>

#include "console/cpu/instruction.hpp"

namespace vaquita::console::gekko {

/// A word that is no instruction gets a handler that crashes.
Op decode(Instruction instruction);

// Each family has a file of the same name, with its meanings and its decoder. A decoder gives
// nothing for a word that belongs to another.
std::optional<Op> decode_integer(Instruction instruction);
std::optional<Op> decode_branch(Instruction instruction);
std::optional<Op> decode_load_store(Instruction instruction);
std::optional<Op> decode_floating_point(Instruction instruction);
std::optional<Op> decode_system(Instruction instruction);

}  // namespace vaquita::console::gekko
