// Integer arithmetic, logic, shifts and comparisons.
//
// In every Op here, `d` is the target and `a` the first source. The logical instructions have those
// two the other way round in their words, and the decoder swaps them.
#pragma once

#include "console/cpu/handlers.hpp"

namespace vaquita::console::gekko {

/// Where the second operand comes from.
enum class Second : u8 { rb, immediate };

template <Second From>
u32 second_operand(const State& state, const Op& op) {
  return From == Second::rb ? state.gpr[op.b] : op.immediate;
}

template <class T>
u32 comparison(const State& state, T left, T right) {
  return condition::order_of(left, right) | state.xer.summary_overflow;
}

template <class T, Second From>
void compare(State& state, const Op& op) {
  state.cr[op.d] = comparison(state, static_cast<T>(state.gpr[op.a]),
                              static_cast<T>(second_operand<From>(state, op)));
}

struct Result {
  u32 value;
  bool overflowed = false;
};
using Formula = Result (*)(State& state, const Op& op);

/// `Records` is the instruction's Rc bit, and `Checks` its OE bit.
template <Formula Compute, bool Records = false, bool Checks = false>
void assign(State& state, const Op& op) {
  const Result result = Compute(state, op);
  state.gpr[op.d] = result.value;
  if constexpr (Checks) {
    state.xer.overflow = result.overflowed;
    state.xer.summary_overflow |= state.xer.overflow;
  }
  if constexpr (Records) state.cr[0] = comparison(state, static_cast<s32>(result.value), 0);
}

// Sums. The adder subtracts rA by adding its complement and a carry of 1.

enum class Sign : u8 { plus, minus };
enum class Carry : u8 { ignored, written, read_and_written };

template <Sign OfA, Second From, Carry Use = Carry::ignored>
Result adder(State& state, const Op& op) {
  const u32 left = OfA == Sign::plus ? state.gpr[op.a] : ~state.gpr[op.a];
  const u32 right = second_operand<From>(state, op);
  const u32 carry_in = Use == Carry::read_and_written ? state.xer.carry : OfA == Sign::minus;
  const u64 total = u64{left} + right + carry_in;
  if constexpr (Use != Carry::ignored) state.xer.carry = static_cast<u32>(total >> 32);
  const auto value = static_cast<u32>(total);
  return {value, static_cast<s32>((left ^ value) & (right ^ value)) < 0};
}

inline Result constant(State& /*state*/, const Op& op) { return {op.immediate}; }

// Products and quotients.

template <Second From>
Result multiply_low(State& state, const Op& op) {
  const s64 full =
      s64{static_cast<s32>(state.gpr[op.a])} * static_cast<s32>(second_operand<From>(state, op));
  return {static_cast<u32>(full), full != static_cast<s32>(full)};
}

template <class T, class Full>
Result multiply_high(State& state, const Op& op) {
  const Full full = Full{static_cast<T>(state.gpr[op.a])} * static_cast<T>(state.gpr[op.b]);
  return {static_cast<u32>(full >> 32)};
}

// The architecture leaves the result of an impossible division open. Evidence: console tests.
inline Result divide_signed(State& state, const Op& op) {
  const auto dividend = static_cast<s32>(state.gpr[op.a]);
  const auto divisor = static_cast<s32>(state.gpr[op.b]);
  if (divisor == 0 || (dividend == INT32_MIN && divisor == -1))
    return {dividend < 0 ? UINT32_MAX : 0, true};
  return {static_cast<u32>(dividend / divisor)};
}

inline Result divide_unsigned(State& state, const Op& op) {
  if (state.gpr[op.b] == 0) return {0, true};
  return {state.gpr[op.a] / state.gpr[op.b]};
}

// Logic.

using And = std::bit_and<u32>;
using Or = std::bit_or<u32>;
using Xor = std::bit_xor<u32>;

enum class Invert : u8 { nothing, second, result };

template <class Gate, Second From, Invert What = Invert::nothing>
Result logic(State& state, const Op& op) {
  const u32 right = second_operand<From>(state, op);
  const u32 value = Gate{}(state.gpr[op.a], What == Invert::second ? ~right : right);
  return {What == Invert::result ? ~value : value};
}

template <class Narrow>
Result extend_sign(State& state, const Op& op) {
  return {static_cast<u32>(s32{static_cast<Narrow>(state.gpr[op.a])})};
}

inline Result count_leading_zeros(State& state, const Op& op) {
  return {static_cast<u32>(std::countl_zero(state.gpr[op.a]))};
}

// Shifts count with six bits, so 32 to 63 shift everything out.

inline constexpr u32 shift_count_mask = 63;

inline Result shift_left(State& state, const Op& op) {
  return {static_cast<u32>(u64{state.gpr[op.a]} << (state.gpr[op.b] & shift_count_mask))};
}

inline Result shift_right(State& state, const Op& op) {
  return {static_cast<u32>(u64{state.gpr[op.a]} >> (state.gpr[op.b] & shift_count_mask))};
}

/// The bits that a shift to the right loses, and the sign bit.
constexpr u32 lost_bits_and_sign(u32 count) {
  return static_cast<u32>((u64{1} << count) - 1) | u32{1} << 31;
}

/// The carry says that a negative number has lost a 1, so adding it rounds towards zero. srawi has
/// its count in `b`, and `lost_bits_and_sign` in `immediate`.
template <Second From>
Result shift_right_algebraic(State& state, const Op& op) {
  const u32 source = state.gpr[op.a];
  const u32 count = From == Second::rb ? state.gpr[op.b] & shift_count_mask : op.b;
  const u32 mask = From == Second::rb ? lost_bits_and_sign(count) : op.immediate;
  // From 32 on, the sign bit is itself among those that are lost.
  const bool loses_sign = From == Second::rb && count >= 32;
  state.xer.carry = (source & mask) > (u32{1} << 31) - loses_sign;
  return {static_cast<u32>(s64{static_cast<s32>(source)} >> count)};
}

// Rotations have their mask in `immediate`, and a fixed count in `b`.

inline Result rotate_and_mask(State& state, const Op& op) {
  return {std::rotl(state.gpr[op.a], op.b) & op.immediate};
}

inline Result rotate_by_register(State& state, const Op& op) {
  return {std::rotl(state.gpr[op.a], static_cast<int>(state.gpr[op.b] % 32)) & op.immediate};
}

inline Result rotate_and_insert(State& state, const Op& op) {
  return {rotate_and_mask(state, op).value | (state.gpr[op.d] & ~op.immediate)};
}

}  // namespace vaquita::console::gekko
