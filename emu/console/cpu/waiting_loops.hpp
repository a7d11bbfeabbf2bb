// Finds out whether the program is only waiting, so that the time can be skipped.
//
// Programs wait by spinning on a flag in RAM, a device's register or the time base, often through
// calls of small functions, and no list of patterns would cover them all. So now and then the core
// *rehearses* the next few instructions with the clock held still, and then undoes them. If they
// come round to the same place with the same registers, and have written nothing but the stack,
// they will go on doing so until something outside changes: that is, until the next timer, or the
// polled register's next change.
//
// A loop that reads the time is rehearsed at later times too, to find when it ends. The search
// takes it that a loop which waits at two moments also waits between them. One that looks for a
// passing pattern in the time's low bits may thus end at a later match than on a console.
#pragma once

#include "console/cpu/core.hpp"

namespace vaquita::console::gekko {

struct Wait {
  /// The time up to which the program would do nothing but go round its loop, or the present if it
  /// is at work.
  Cycles end = 0;
  bool is_timed = false;  ///< The loop reads the time base.
};

/// The core must be settled, and is left as it was.
Wait find_wait(Core& core);

}  // namespace vaquita::console::gekko
