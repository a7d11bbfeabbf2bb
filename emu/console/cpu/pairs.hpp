// Handlers that run two instructions.
//
// The jump from one handler to the next costs the host more than most instructions' work. So for
// the commonest kinds of instruction, the compiler joins each handler to each other one. A pair
// behaves as its halves do, and can still stop between them.
#pragma once

#include "console/cpu/instruction.hpp"

namespace vaquita::console::gekko {

/// A handler for an Op of the first kind that is followed by one of the second. It is `first`
/// itself unless both kinds are common.
Handler pair_of(Handler first, Handler second);

}  // namespace vaquita::console::gekko
