// The meaning of a branch.
#pragma once

#include "console/cpu/handlers.hpp"

namespace vaquita::console::gekko {

// A branch's Op has the BO field in `d`, the number of a CR field in `a`, in `b` the mask of one
// bit of that field, and in `c` what the masked field must be for the branch to be taken.

/// The bits of BO. Its others only hint at the likely way.
namespace bo {
inline constexpr u8 ignore_condition = 16;
inline constexpr u8 if_set = 8;
inline constexpr u8 keep_counter = 4;
inline constexpr u8 if_counter_zero = 2;
}  // namespace bo

/// The common values of BO have handlers of their own.
enum class When : u8 { always, condition_holds, counter_left, counter_zero, as_bo_says };

enum class Target : u8 {
  same_page,  ///< `immediate` is the distance between the two Ops, in bytes.
  address,    ///< `immediate` is the address.
  lr,
  ctr,
};

template <When Test>
bool is_taken(State& state, const Op& op) {
  if constexpr (Test == When::always) return true;
  if constexpr (Test == When::counter_left) return --state.ctr != 0;
  if constexpr (Test == When::counter_zero) return --state.ctr == 0;
  const bool holds = static_cast<u8>(state.cr[op.a] & op.b) == op.c;
  if constexpr (Test == When::condition_holds) return holds;

  const auto says = [&op](u8 bit) { return (op.d & bit) != 0; };
  if (!says(bo::keep_counter) && (--state.ctr == 0) != says(bo::if_counter_zero)) return false;
  return says(bo::ignore_condition) || holds;
}

template <Target To>
u32 destination(const State& state, const Op& op) {
  return To == Target::lr ? state.lr & ~3U : To == Target::ctr ? state.ctr & ~3U : op.immediate;
}

template <Target To>
[[gnu::always_inline]] inline void take_branch(Core& core, const Op* op, Budget budget, u32 to) {
  if constexpr (To == Target::same_page) {
    const char* target = reinterpret_cast<const char*>(op) + static_cast<s32>(to);
    return go_to(core, reinterpret_cast<const Op*>(target), budget - 1);
  }
  return jump(core, to, budget - 1);
}

template <When Test, Target To>
struct Branch : Kind {
  static bool run(Core& core, const Op& op) { return !is_taken<Test>(core, op); }
  static void divert(Core& core, const Op* op, Budget budget) {
    return take_branch<To>(core, op, budget, destination<To>(core, *op));
  }
};

/// A branch that may change the register that it goes by. With `Links` it sets LR, taken or not.
template <When Test, Target To, bool Links>
struct GeneralBranch : Kind {
  static bool run(Core& /*core*/, const Op& /*op*/) { return false; }
  static void divert(Core& core, const Op* op, Budget budget) {
    const u32 to = destination<To>(core, *op);
    if constexpr (Links) core.lr = core.code.address_of(op) + 4;
    if (!is_taken<Test>(core, *op)) return finish(core, op, budget);
    return take_branch<To>(core, op, budget, to);
  }
};

template <Target To>
using Call = GeneralBranch<When::always, To, true>;

}  // namespace vaquita::console::gekko
