// The CPU's outer loop, which keeps the time, takes exceptions and starts the handlers.
//
// The loop hands out a budget of clocks that ends when the next timer is due. While the handlers
// spend it (handlers.hpp), the program counter and the time exist only as their arguments.
// `settle` writes both back, and comes before anything that can look at them.
//
// A fault of the program is thrown as a Crash, which `run` catches.
#pragma once

#include <list>
#include <map>

#include "console/cpu/address_space.hpp"
#include "console/cpu/code_cache.hpp"
#include "console/cpu/polled_io.hpp"
#include "console/cpu/state.hpp"
#include "console/cpu/time_base.hpp"

namespace vaquita::console::gekko {

/// The exceptions that programs handle as a matter of routine, by the addresses of their vectors.
enum class Exception : u16 {
  external = 0x500,
  float_unavailable = 0x800,
  decrementer = 0x900,
  system_call = 0xC00,
};

class Core : public State {
 public:
  Core(Board& wired_to, Io& devices, const CpuOptions& options,
       const GatherPipe::Listener& on_pipe_store);

  // As in Cpu.
  std::optional<Crash> run();
  void stop() { stopping_ = leaving_ = true; }
  void watch(u32 address, std::function<void()> reached);
  u64 instructions() const { return tally_.clocks - tally_.extra_clocks; }
  Cycles idle_cycles() const { return tally_.idle_cycles; }
  Cycles delay_cycles() const { return tally_.delay_cycles; }
  Cycles idle_until() const { return tally_.idle_until; }

  // For the handlers.

  /// Brings `pc` and the time up to date.
  void settle(u32 address, Budget budget);
  void settle(const Op* op, Budget budget);
  /// What is left of the budget after a call out of the CPU, which may have set a timer, raised an
  /// interrupt or asked for a stop. It is negative if the loop has anything to do.
  Budget renew(Budget budget);
  /// Ends the handlers' turn after this instruction, which has changed the MSR or dropped code.
  void leave() { leaving_ = true; }
  /// Tells the count of instructions about one that takes more than a clock.
  void count_clocks(u32 clocks) {
    if (clocks != 1) tally_.extra_clocks += clocks - 1;
  }

  bool has(u32 msr_bit) const { return (msr & msr_bit) != 0; }
  /// Goes to the vector, with `pc` as the place to come back to.
  void take(Exception exception);
  /// Lets the time pass until the next timer, unless an interrupt is waiting.
  void sleep();
  Instruction fetch(u32 address) const;
  /// Drops the decoded instructions of the line at this effective address.
  void forget_line(u32 address);

  // For waiting_loops.hpp.

  bool is_interrupt_pending() const {
    return board.interrupts.is_pending() || time_base.interrupt_pending;
  }
  /// Runs one instruction, with no regard to timers and interrupts.
  void step() { run_handlers(-1); }
  /// What runs between these two is not counted, and is hidden from watches and devices.
  void begin_rehearsal();
  void end_rehearsal();

  Board& board;
  PolledIo io;
  CodeCache code;
  TimeBase time_base;
  AddressSpace memory;

 private:
  struct Watch {
    /// A list, since one of them may add another while it is being called.
    std::list<std::function<void()>> listeners;
    Handler handler = nullptr;  ///< That of the instruction itself.
  };

  struct Tally {
    u64 clocks = 0;        ///< Charged for instructions, before CpuOptions has its say.
    u64 extra_clocks = 0;  ///< Those beyond the first of each instruction.
    u32 odd_half_cycle = 0;
    Cycles idle_cycles = 0;
    Cycles delay_cycles = 0;
    Cycles idle_until = 0;
  };

  static void decode_and_run(Core& core, const Op* op, Budget budget);
  static void run_watched(Core& core, const Op* op, Budget budget);

  void take_turn();
  /// With a negative budget, it runs exactly one instruction.
  void run_handlers(Budget budget);
  void look_for_waiting_loop();
  void skip_to(Cycles time);
  bool wants_interrupt() const { return has(msr::interrupts_enabled) && is_interrupt_pending(); }
  Budget until_next_timer(Budget limit) const;

  u32 half_cycles_per_clock_;
  Budget settled_budget_ = 0;
  Tally tally_;
  bool stopping_ = false;
  bool leaving_ = false;

  /// When to look for a waiting loop, as a count of clocks charged, and the gap before that.
  u64 next_look_;
  u64 look_interval_;
  /// Set during a rehearsal.
  std::optional<Tally> real_tally_;

  std::map<u32, Watch> watches_;
  /// The address of a watch that stopped the run. Its instruction goes first in the next run, and
  /// is not announced twice.
  std::optional<u32> announced_;
};

}  // namespace vaquita::console::gekko
