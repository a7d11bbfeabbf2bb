// Gekko and Broadway, as a pre-decoding interpreter.
#pragma once

#include <array>
#include <functional>
#include <memory>

#include "console/bus/board.hpp"
#include "console/bus/io.hpp"

namespace vaquita::console {

namespace gekko {
class Core;
}

/// The registers that the rest of the console reads or sets.
struct CpuRegisters {
  std::array<u32, 32> gpr{};
  u32 pc = 0;
  u32 lr = 0;
  u32 msr = 0;

  friend bool operator==(const CpuRegisters&, const CpuRegisters&) = default;
};

/// Why the CPU cannot go on: an exception that programs do not handle, a wild address, or a hang.
struct Crash {
  std::string cause;  ///< "a store to 0x00000000, where nothing is mapped (DSI)"
};

struct CpuOptions {
  /// Clocks that are charged for each one that an instruction takes, in halves: 4 is a CPU of half
  /// the speed.
  u32 half_cycles_per_cycle = 2;
};

class Cpu {
 public:
  /// Starts in the state that a loader leaves (MSR, BATs, HID registers), with all else zero.
  Cpu(Board& board, Io& io, const CpuOptions& options = {});
  ~Cpu();

  /// Exact between two calls of run, and during any call that the CPU makes.
  CpuRegisters& registers();

  /// Runs instructions, and the clock's timers as they come due, until `stop` is called or the
  /// program crashes. After a crash, `pc` is the instruction at fault.
  std::optional<Crash> run();
  /// Makes `run` return once the current instruction or timer is done.
  void stop();

  /// Calls `reached` each time that the instruction at this effective address is about to run.
  /// If that calls `stop`, the next `run` starts with the instruction and does not call it again.
  void watch(u32 address, std::function<void()> reached);
  /// Calls `loaded` for each load from RAM at or above a physical address, which slows those down.
  /// UINT32_MAX watches nothing. It replaces the watch before it, and `loaded` must not call it.
  void watch_loads(u32 from, std::function<void(u32 physical, bool through_cache)> loaded);
  /// If set, it is called for each store into the write-gather pipe, before any burst that the
  /// store completes, with the number of bytes that the pipe held before it.
  std::function<void(u32 bytes_before)> on_pipe_store;

  /// How many instructions have run, and how many clocks were skipped in waiting loops.
  u64 instructions() const;
  Cycles idle_cycles() const;
  /// The part of those that passed in loops which watch the time base.
  Cycles delay_cycles() const;
  /// The time up to which a waiting loop was last skipped.
  Cycles idle_until() const;

 private:
  std::unique_ptr<gekko::Core> core_;
};

}  // namespace vaquita::console
