// Handlers that run two or three instructions.
//
// The jump from one handler to the next costs the host more than most instructions' work, and so
// does a result that goes through memory to the next instruction. So the compiler joins the
// commonest kinds of instruction in all their orders. A fused handler behaves as its parts do, but
// looks at the budget only after the last.
#pragma once

#include <span>

#include "console/cpu/instruction.hpp"

namespace vaquita::console::gekko {

/// A handler for the first of these Ops and for as many of the others as can be joined to it. They
/// must have the handlers that `decode` gave them.
Handler fuse(std::span<const Op> ops);

}  // namespace vaquita::console::gekko
