// What if? Each function returns the inspected frame with one change to its commands, so what an
// edit shows is what a console would do with those bytes, and can be saved.
#pragma once

#include <vaquita/analysis/inspect/inspector.hpp>

namespace vaquita::inspect {

struct RegisterWrite {
  Bus bus{};
  u32 address = 0;
  u32 value = 0;
};

enum class Scope : u8 {
  at_source,  ///< Change the command that set the register, for every draw that relies on it.
  one_draw,   ///< Set the register just before this command, and put it back just after.
};

/// Gives a register, or a word of a matrix or light, another value as seen from `command`.
Frame set_register(const Inspector& inspector, CommandIndex command, RegisterWrite write,
                   Scope scope = Scope::at_source);
/// The same for several words that belong together. At the source, they all change where the last
/// of them was set, so that no draw sees some of the new words with some of the old.
Frame set_registers(const Inspector& inspector, CommandIndex command,
                    std::span<const RegisterWrite> writes, Scope scope = Scope::at_source);
/// Leaves a draw with no vertices, so that later draws keep their numbers.
Frame disable_draw(const Inspector& inspector, CommandIndex draw);
/// Makes one TEV stage of one draw hand on the result of the stage before it.
Frame disable_stage(const Inspector& inspector, CommandIndex draw, u32 stage);

/// The latest command, up to and including `command`, that wrote a register.
std::optional<CommandIndex> last_write(const Listing& listing, CommandIndex command, Bus bus,
                                       u32 address);

}  // namespace vaquita::inspect
