// Notices when the program touches some memory, by taking away its access to the pages. The first
// touch springs the trap and gives the access back, so the program runs on as if nothing had been.
//
// A debugger would stop at each such touch as at a crash, so under one no trap is set.
#pragma once

#include <vaquita/base/types.hpp>
#include <vector>

namespace vaquita::ogc {

/// Traps the pages of `bytes` that lie wholly in `owned`, the block or variable that holds them.
void set_trap(ByteSpan bytes, ByteSpan owned);
/// Where the program has touched the bytes of traps since the last call.
std::vector<const u8*> take_touches();
/// Whether all of these bytes are under a trap, and so unchanged since it was set.
bool is_trapped(ByteSpan bytes);

// These act on every trap that has a page in common with the bytes.
void remove_traps(ByteSpan bytes);
/// For a system call, which would fail on a trapped page and not spring it.
void spring_traps(ByteSpan bytes);

/// Lets the library itself use some bytes, for as long as this lives.
class LiftedTraps {
 public:
  explicit LiftedTraps(ByteSpan bytes);
  LiftedTraps(const LiftedTraps&) = delete;
  LiftedTraps& operator=(const LiftedTraps&) = delete;
  ~LiftedTraps();

 private:
  u32 lifted_ = 0;  ///< A bit for each trap.
};

/// Sets what is told the address of a crash that no trap explains, before it takes effect.
void explain_crashes_with(void (*explain)(u64 address));

}  // namespace vaquita::ogc
