// The floating-point and paired-single instructions that calculate.
//
// The arithmetic is in float/. This file says which slots feed it and where the results go.
// Evidence for the quirks: Andrew Church's console test.
#pragma once

#include "console/cpu/float/shortcut.hpp"
#include "console/cpu/handlers.hpp"

namespace vaquita::console::gekko {

/// The Rc bit of these instructions copies the top of FPSCR to CR1.
inline void record_in_cr1(State& state) { state.cr[1] = state.fpscr.read() >> 28; }

template <void (*Meaning)(State&, const Op&), bool Records = false>
struct WithFpu : Kind {
  static bool run(Core& core, const Op& op) {
    if (!core.has(msr::float_available)) [[unlikely]]
      return false;
    Meaning(core, op);
    if constexpr (Records) record_in_cr1(core);
    return true;
  }
  static constexpr Handler divert = refuse_float;
};

template <void (*Meaning)(State&, const Op&), bool Records = false>
constexpr Handler with_fpu = handler<WithFpu<Meaning, Records>>;

[[gnu::noinline]] inline double round_moved_double(double value, Rounding rounding) {
  if (is_nan(value)) return from_bits(bits_of(value) & ~extra_mask);
  return calculate(Operation::round, Precision::binary32, {.b = value}, {rounding}).value;
}

inline bool is_ordinary_single(double value) {
  return (bits_of(value) & extra_mask) == 0 &&
         (lies_between<single_min_exponent, single_max_exponent>(value) || is_zero(value));
}

/// What a paired instruction makes of a double that it only moves into ps0. No flag changes.
inline double moved_to_ps0(const State& state, double value) {
  if (is_ordinary_single(value)) [[likely]]
    return value;
  return round_moved_double(value, state.fpscr.mode().rounding);
}

/// On its way into ps1, a double is cut short instead.
inline double moved_to_ps1(double value) {
  return is_ordinary_single(value) ? value : widen(narrow(value));
}

// Arithmetic. A *shape* says how many operations an instruction does, and on which slots.

template <Precision Width>
struct Scalar {
  static constexpr Precision precision = Width;
  static constexpr std::size_t slots = 1;

  static std::array<Operands, 1> operands(const State& state, const Op& op) {
    return {{{state.fpr[op.a][0], state.fpr[op.b][0], state.fpr[op.c][0]}}};
  }
  /// A single goes to both slots.
  static void write(State& state, const Op& op, const std::array<double, 1>& results) {
    state.fpr[op.d][0] = results[0];
    if constexpr (Width == Precision::binary32) state.fpr[op.d][1] = results[0];
  }
};
using Single = Scalar<Precision::binary32>;
using Double = Scalar<Precision::binary64>;

/// The arguments are the slots of frC that go to the two operations.
template <int FirstC = 0, int SecondC = 1>
struct Paired {
  static constexpr Precision precision = Precision::binary32;
  static constexpr std::size_t slots = 2;

  static std::array<Operands, 2> operands(const State& state, const Op& op) {
    const Fpr& a = state.fpr[op.a];
    const Fpr& b = state.fpr[op.b];
    const Fpr& c = state.fpr[op.c];
    return {{{a[0], b[0], c[FirstC]}, {a[1], b[1], c[SecondC]}}};
  }
  static void write(State& state, const Op& op, const std::array<double, 2>& results) {
    state.fpr[op.d] = results;
  }
};

/// ps_sum0 and ps_sum1 add across the slots, and take the other half of the target from frC.
template <int Slot>
struct Across {
  static constexpr Precision precision = Precision::binary32;
  static constexpr std::size_t slots = 1;

  static std::array<Operands, 1> operands(const State& state, const Op& op) {
    return {{{state.fpr[op.a][0], state.fpr[op.b][1]}}};
  }
  static void write(State& state, const Op& op, const std::array<double, 1>& results) {
    const Fpr& c = state.fpr[op.c];
    state.fpr[op.d] =
        Slot == 0 ? Fpr{results[0], c[1]} : Fpr{moved_to_ps0(state, c[0]), results[0]};
  }
};

constexpr u32 cost_of(Operation operation, Precision precision) {
  const bool single = precision == Precision::binary32;
  if (operation == Operation::divide) return single ? clocks::single_divide : clocks::double_divide;
  if (operation == Operation::reciprocal) return clocks::reciprocal;
  return reads_c(operation) && !single ? clocks::double_multiply : 1;
}

template <class Shape>
[[gnu::noinline]] void calculate_slots(State& state, const Op& op, Operation operation) {
  const auto operands = Shape::operands(state, op);
  std::array<Outcome, Shape::slots> outcomes;
  std::array<double, Shape::slots> results{};
  u32 flags = 0;
  for (std::size_t slot = 0; slot < Shape::slots; ++slot) {
    outcomes[slot] = calculate(operation, Shape::precision, operands[slot], state.fpscr.mode());
    results[slot] = outcomes[slot].value;
    flags |= outcomes[slot].flags;
  }
  state.fpscr.record(outcomes, Shape::precision);
  if (!state.fpscr.suppresses(flags)) Shape::write(state, op, results);
}

/// `immediate` is the Rc bit.
template <Operation Kind, class Shape>
[[gnu::noinline, gnu::cold]] void calculate_exactly(Core& core, const Op* op, Budget budget) {
  if (!core.has(msr::float_available)) return refuse_float(core, op, budget);
  calculate_slots<Shape>(core, *op, Kind);
  if (op->immediate != 0) record_in_cr1(core);
  return finish(core, op, budget, cost_of(Kind, Shape::precision));
}

template <Operation Kind, class Shape>
[[gnu::always_inline]] inline bool took_shortcut(State& state, const Op& op) {
  const auto operands = Shape::operands(state, op);
  std::array<double, Shape::slots> results{};
  for (std::size_t slot = 0; slot < Shape::slots; ++slot) {
    if (!try_shortcut<Kind, Shape::precision>(operands[slot], results[slot])) return false;
  }
  state.fpscr.defer<Kind, Shape::precision>(operands);
  Shape::write(state, op, results);
  return true;
}

template <Operation What, class Shape>
struct Calculation : Kind {
  static bool run(Core& core, const Op& op) {
    return core.has(msr::float_available) && core.fpscr.allows_shortcut() &&
           took_shortcut<What, Shape>(core, op);
  }
  static constexpr Handler divert = calculate_exactly<What, Shape>;
  static u32 cost(const State& /*state*/, const Op& /*op*/) {
    return cost_of(What, Shape::precision);
  }
};

}  // namespace vaquita::console::gekko
