// The meaning of a branch.
#pragma once

#include "console/cpu/handlers.hpp"

namespace vaquita::console::gekko {

// A branch's Op has the BO field in `d`, the number of a CR field in `a`, and in `b` the mask of
// one bit of that field.

/// The bits of BO. Its others only hint at the likely way.
namespace bo {
inline constexpr u8 ignore_condition = 16;
inline constexpr u8 if_set = 8;
inline constexpr u8 keep_counter = 4;
inline constexpr u8 if_counter_zero = 2;
}  // namespace bo

/// The common values of BO have handlers of their own.
enum class When : u8 { always, bit_set, bit_clear, counter_left, as_bo_says };

enum class Target : u8 {
  same_page,  ///< `immediate` is the distance in instructions.
  address,    ///< `immediate` is the address.
  lr,
  ctr,
};

template <When Test>
bool is_taken(State& state, const Op& op) {
  if constexpr (Test == When::always) return true;
  if constexpr (Test == When::counter_left) return --state.ctr != 0;
  const bool is_set = (state.cr[op.a] & op.b) != 0;
  if constexpr (Test == When::bit_set) return is_set;
  if constexpr (Test == When::bit_clear) return !is_set;

  const auto says = [&op](u8 bit) { return (op.d & bit) != 0; };
  if (!says(bo::keep_counter) && (--state.ctr == 0) != says(bo::if_counter_zero)) return false;
  return says(bo::ignore_condition) || is_set == says(bo::if_set);
}

template <When Test, Target To, bool Links, Handler Next = dispatch>
VAQUITA_HANDLER void branch(Core& core, const Op* op, Budget budget) {
  const u32 address = To == Target::lr ? core.lr : To == Target::ctr ? core.ctr : op->immediate;
  if constexpr (Links) core.lr = core.code.address_of(op) + 4;
  if (!is_taken<Test>(core, *op)) return finish<Next>(core, op, budget);
  if constexpr (To == Target::same_page)
    return go_to(core, op + static_cast<s32>(op->immediate), budget - 1);
  return jump(core, address & ~3U, budget - 1);
}

}  // namespace vaquita::console::gekko
