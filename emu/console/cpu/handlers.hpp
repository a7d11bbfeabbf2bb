// How one instruction leads to the next.
//
// A handler does its work, takes its clocks off the budget, and ends by calling the next
// instruction's handler. An optimising compiler makes that call a jump, so the core, the Op and the
// budget stay in the host's registers, and each kind of instruction has a jump of its own for the
// host to predict. When the budget is spent, the last handler settles and returns.
//
// An instruction's meaning is a plain function. A *kind* is a class that wraps it, and `handler`
// makes a handler out of one kind, or out of several in a row (fusion.hpp).
#pragma once

#include "console/cpu/core.hpp"

namespace vaquita::console::gekko {

/// The clocks that are charged for an instruction, where that is more than one. They are the
/// PowerPC 750's published figures. Cache misses, and issuing two at once, are left out.
namespace clocks {
inline constexpr u32 multiply = 3;
inline constexpr u32 divide = 19;
inline constexpr u32 multiple_start = 2;  ///< And one for each word.
inline constexpr u32 zero_line = 6;
inline constexpr u32 double_multiply = 2;
inline constexpr u32 single_divide = 17;
inline constexpr u32 double_divide = 31;
inline constexpr u32 reciprocal = 10;
}  // namespace clocks

[[gnu::always_inline]] inline void go_to(Core& core, const Op* op, Budget budget) {
  // This hides where `op` came from, or the compiler would keep the old one in a register as well.
  asm("" : "+r"(op));
  if (budget < 0) [[unlikely]]
    return core.settle(op, budget);
  return op->handler(core, op, budget);
}

/// Charges for the instruction at `op`, and goes on to the one after it.
[[gnu::always_inline]] inline void finish(Core& core, const Op* op, Budget budget, u32 cost = 1) {
  core.count_clocks(cost);
  return go_to(core, op + 1, budget - cost);
}

/// Goes on at any address. The core's loop deals with one that has no decoded page.
[[gnu::always_inline]] inline void jump(Core& core, u32 address, Budget budget) {
  const Op* target = core.code.find(address, core.has(msr::translate_code));
  if (target == nullptr) [[unlikely]]
    return core.settle(address, budget);
  return go_to(core, target, budget);
}

/// The defaults of a kind. Each also has a function `run`, which does the instruction and returns
/// true, or returns false to have `divert` take over.
struct Kind {
  /// If set, this operand names the register that the instruction before has just written.
  static constexpr u8 Op::*chained = nullptr;

  /// The slow way of an instruction, or the rest of a branch that is taken.
  static void divert(Core& /*core*/, const Op* /*op*/, Budget /*budget*/) {}
  static u32 cost(const State& /*state*/, const Op& /*op*/) { return 1; }
};

template <class First, class... Rest>
[[gnu::always_inline]] inline void run_kinds(Core& core, const Op* op, Budget budget,
                                             u8 target_before) {
  Op operands = *op;
  // This changes nothing, but it lets the compiler keep the value in a register of the host.
  if constexpr (First::chained != nullptr) operands.*First::chained = target_before;
  if (!First::run(core, operands)) return First::divert(core, op, budget);
  const u32 cost = First::cost(core, operands);
  if constexpr (sizeof...(Rest) == 0) {
    return finish(core, op, budget, cost);
  } else {
    core.count_clocks(cost);
    return run_kinds<Rest...>(core, op + 1, budget - cost, operands.d);
  }
}

/// All that a handler calls is inlined. Most then fit a line or two of the host's cache, and
/// starting them on a line makes programs a little faster.
template <class... Kinds>
[[gnu::flatten, gnu::aligned(64)]] void handler(Core& core, const Op* op, Budget budget) {
  return run_kinds<Kinds...>(core, op, budget, 0);
}

/// The kind of an instruction that touches nothing but registers.
template <void (*Meaning)(State&, const Op&), u32 Cost = 1>
struct Plain : Kind {
  static bool run(Core& core, const Op& op) {
    Meaning(core, op);
    return true;
  }
  static u32 cost(const State& /*state*/, const Op& /*op*/) { return Cost; }
};

template <void (*Meaning)(State&, const Op&), u32 Cost = 1>
constexpr Handler plain = handler<Plain<Meaning, Cost>>;

/// Runs `work`, which needs `pc` and the time to be exact, may call out of the CPU or throw, and
/// returns its cost. To go anywhere but to the next instruction, it sets `pc` to the word before.
template <class Work>
[[gnu::always_inline]] inline void run_settled(Core& core, const Op* op, Budget budget, Work work) {
  core.settle(op, budget);
  const u32 address = core.pc;
  const u32 machine_state = core.msr;
  const u32 cost = work();
  if (core.pc != address || core.msr != machine_state) core.leave();
  core.count_clocks(cost);
  core.settle(core.pc + 4, budget - cost);
  budget = core.renew(budget - cost);
  if (budget >= 0) return op[1].handler(core, op + 1, budget);
}

/// For an instruction that reaches beyond the registers.
template <void (*Meaning)(Core&, const Op&)>
void settled(Core& core, const Op* op, Budget budget) {
  return run_settled(core, op, budget, [&core, op] {
    Meaning(core, *op);
    return 1U;
  });
}

/// libogc switches the FPU between threads only when one uses it, so this exception is routine.
[[gnu::noinline]] inline void refuse_float(Core& core, const Op* op, Budget budget) {
  // The attempt takes a clock, so that time passes even if the vector itself needs the FPU.
  core.settle(op, budget - 1);
  core.take(Exception::float_unavailable);
}

}  // namespace vaquita::console::gekko
