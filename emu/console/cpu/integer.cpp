// Integer arithmetic, logic, shifts and comparisons.
//
// In every Op here, `d` is the target and `a` the first source. The logical instructions have those
// two the other way round in their words, and the decoder swaps them.
#include "console/cpu/decode.hpp"
#include "console/cpu/handlers.hpp"

namespace vaquita::console::gekko {
namespace {

/// Where the second operand comes from.
enum class Second : u8 { rb, immediate };

template <Second From>
u32 second_operand(const State& state, const Op& op) {
  return From == Second::rb ? state.gpr[op.b] : op.immediate;
}

template <class T>
u8 comparison(const State& state, T left, T right) {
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
  if constexpr (Use != Carry::ignored) state.xer.carry = static_cast<u8>(total >> 32);
  const auto value = static_cast<u32>(total);
  return {value, static_cast<s32>((left ^ value) & (right ^ value)) < 0};
}

Result constant(State& /*state*/, const Op& op) { return {op.immediate}; }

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
Result divide_signed(State& state, const Op& op) {
  const auto dividend = static_cast<s32>(state.gpr[op.a]);
  const auto divisor = static_cast<s32>(state.gpr[op.b]);
  if (divisor == 0 || (dividend == INT32_MIN && divisor == -1))
    return {dividend < 0 ? UINT32_MAX : 0, true};
  return {static_cast<u32>(dividend / divisor)};
}

Result divide_unsigned(State& state, const Op& op) {
  if (state.gpr[op.b] == 0) return {0, true};
  return {state.gpr[op.a] / state.gpr[op.b]};
}

// Logic.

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

Result count_leading_zeros(State& state, const Op& op) {
  return {static_cast<u32>(std::countl_zero(state.gpr[op.a]))};
}

// Shifts count with six bits, so 32 to 63 shift everything out.

constexpr u32 shift_count_mask = 63;

Result shift_left(State& state, const Op& op) {
  return {static_cast<u32>(u64{state.gpr[op.a]} << (state.gpr[op.b] & shift_count_mask))};
}

Result shift_right(State& state, const Op& op) {
  return {static_cast<u32>(u64{state.gpr[op.a]} >> (state.gpr[op.b] & shift_count_mask))};
}

/// The carry says that a negative number has lost a 1, so adding it rounds towards zero.
template <Second From>
Result shift_right_algebraic(State& state, const Op& op) {
  const s64 source = static_cast<s32>(state.gpr[op.a]);
  const u32 count = second_operand<From>(state, op) & shift_count_mask;
  const s64 shifted = source >> count;
  state.xer.carry = static_cast<u8>(source < 0) & static_cast<u8>(shifted << count != source);
  return {static_cast<u32>(shifted)};
}

// Rotations have their mask in `immediate`, and a fixed count in `b`.

Result rotate_and_mask(State& state, const Op& op) {
  return {std::rotl(state.gpr[op.a], op.b) & op.immediate};
}

Result rotate_by_register(State& state, const Op& op) {
  return {std::rotl(state.gpr[op.a], static_cast<int>(state.gpr[op.b] % 32)) & op.immediate};
}

Result rotate_and_insert(State& state, const Op& op) {
  return {rotate_and_mask(state, op).value | (state.gpr[op.d] & ~op.immediate)};
}

/// Ones from bit MB to bit ME, counted from the top. The run may wrap round.
u32 rotation_mask(Instruction instruction) {
  const u32 begin = instruction.bits(10, 6);
  const u32 end = instruction.bits(5, 1);
  const u32 from_begin = UINT32_MAX >> begin;
  const u32 to_end = UINT32_MAX << (31 - end);
  return begin <= end ? from_begin & to_end : from_begin | to_end;
}

// Decoding.

template <Formula Compute, u32 Cost = 1, bool Checks = false>
Handler with_rc(Instruction instruction) {
  return instruction.records() ? plain<assign<Compute, true, Checks>, Cost>
                               : plain<assign<Compute, false, Checks>, Cost>;
}

template <Formula Compute, u32 Cost = 1>
Op arithmetic_op(Instruction instruction, u32 immediate = 0) {
  const bool checks_overflow = instruction.bit(10);
  return make_op(checks_overflow ? with_rc<Compute, Cost, true>(instruction)
                                 : with_rc<Compute, Cost>(instruction),
                 instruction, immediate);
}

Op logical_op(Handler handler, Instruction instruction, u32 immediate = 0) {
  Op op = make_op(handler, instruction, immediate);
  std::swap(op.d, op.a);
  return op;
}

Op compare_op(Handler handler, Instruction instruction, u32 immediate = 0) {
  Op op = make_op(handler, instruction, immediate);
  op.d = instruction.crf_d();
  return op;
}

/// In addi and addis, r0 stands for the number 0.
Op add_immediate_op(Instruction instruction, u32 immediate) {
  return make_op(instruction.a() == 0 ? plain<assign<constant>>
                                      : plain<assign<adder<Sign::plus, Second::immediate>>>,
                 instruction, immediate);
}

using And = std::bit_and<u32>;
using Or = std::bit_or<u32>;
using Xor = std::bit_xor<u32>;

/// The instructions whose top bit of the extended opcode is OE.
std::optional<Op> decode_arithmetic(Instruction in) {
  using enum Sign;
  using enum Second;
  using enum Carry;
  constexpr u32 minus_one = UINT32_MAX;
  // clang-format off
  switch (in.bits(9, 1)) {
    case 266: return arithmetic_op<adder<plus, rb>>(in);                                      // add
    case 10:  return arithmetic_op<adder<plus, rb, written>>(in);                             // addc
    case 138: return arithmetic_op<adder<plus, rb, read_and_written>>(in);                    // adde
    case 202: return arithmetic_op<adder<plus, immediate, read_and_written>>(in, 0);          // addze
    case 234: return arithmetic_op<adder<plus, immediate, read_and_written>>(in, minus_one);  // addme
    case 40:  return arithmetic_op<adder<minus, rb>>(in);                                     // subf
    case 8:   return arithmetic_op<adder<minus, rb, written>>(in);                            // subfc
    case 136: return arithmetic_op<adder<minus, rb, read_and_written>>(in);                   // subfe
    case 200: return arithmetic_op<adder<minus, immediate, read_and_written>>(in, 0);         // subfze
    case 232: return arithmetic_op<adder<minus, immediate, read_and_written>>(in, minus_one); // subfme
    case 104: return arithmetic_op<adder<minus, immediate>>(in, 0);                           // neg
    case 235: return arithmetic_op<multiply_low<rb>, clocks::multiply>(in);                   // mullw
    case 491: return arithmetic_op<divide_signed, clocks::divide>(in);                        // divw
    case 459: return arithmetic_op<divide_unsigned, clocks::divide>(in);                      // divwu
    // These two accept OE and ignore it. Evidence: Andrew Church's console test.
    case 75:  return make_op(with_rc<multiply_high<s32, s64>, clocks::multiply>(in), in);     // mulhw
    case 11:  return make_op(with_rc<multiply_high<u32, u64>, clocks::multiply>(in), in);     // mulhwu
    default:  return std::nullopt;
  }
  // clang-format on
}

std::optional<Op> decode_integer_group(Instruction in) {
  using enum Second;
  // clang-format off
  switch (in.extended_opcode()) {
    case 0:   return compare_op(plain<compare<s32, rb>>, in);                               // cmp
    case 32:  return compare_op(plain<compare<u32, rb>>, in);                               // cmpl
    case 28:  return logical_op(with_rc<logic<And, rb>>(in), in);                           // and
    case 60:  return logical_op(with_rc<logic<And, rb, Invert::second>>(in), in);           // andc
    case 476: return logical_op(with_rc<logic<And, rb, Invert::result>>(in), in);           // nand
    case 444: return logical_op(with_rc<logic<Or, rb>>(in), in);                            // or
    case 412: return logical_op(with_rc<logic<Or, rb, Invert::second>>(in), in);            // orc
    case 124: return logical_op(with_rc<logic<Or, rb, Invert::result>>(in), in);            // nor
    case 316: return logical_op(with_rc<logic<Xor, rb>>(in), in);                           // xor
    case 284: return logical_op(with_rc<logic<Xor, rb, Invert::result>>(in), in);           // eqv
    case 954: return logical_op(with_rc<extend_sign<s8>>(in), in);                          // extsb
    case 922: return logical_op(with_rc<extend_sign<s16>>(in), in);                         // extsh
    case 26:  return logical_op(with_rc<count_leading_zeros>(in), in);                      // cntlzw
    case 24:  return logical_op(with_rc<shift_left>(in), in);                               // slw
    case 536: return logical_op(with_rc<shift_right>(in), in);                              // srw
    case 792: return logical_op(with_rc<shift_right_algebraic<rb>>(in), in);                // sraw
    case 824: return logical_op(with_rc<shift_right_algebraic<immediate>>(in), in, in.b()); // srawi
    default:  return decode_arithmetic(in);
  }
  // clang-format on
}

}  // namespace

std::optional<Op> decode_integer(Instruction instruction) {
  using enum Sign;
  using enum Second;
  const Instruction in = instruction;
  const u32 number = in.signed_immediate();
  const u32 low = in.unsigned_immediate();
  const u32 high = low << 16;
  constexpr Formula add_carrying = adder<plus, immediate, Carry::written>;
  constexpr Formula subtract_carrying = adder<minus, immediate, Carry::written>;
  constexpr Handler multiply = plain<assign<multiply_low<immediate>>, clocks::multiply>;
  // clang-format off
  switch (in.opcode()) {
    case 7:  return make_op(multiply, in, number);                                      // mulli
    case 8:  return make_op(plain<assign<subtract_carrying>>, in, number);              // subfic
    case 10: return compare_op(plain<compare<u32, immediate>>, in, low);                // cmpli
    case 11: return compare_op(plain<compare<s32, immediate>>, in, number);             // cmpi
    case 12: return make_op(plain<assign<add_carrying>>, in, number);                   // addic
    case 13: return make_op(plain<assign<add_carrying, true>>, in, number);             // addic.
    case 14: return add_immediate_op(in, number);                                       // addi
    case 15: return add_immediate_op(in, high);                                         // addis
    case 20: return logical_op(with_rc<rotate_and_insert>(in), in, rotation_mask(in));  // rlwimi
    case 21: return logical_op(with_rc<rotate_and_mask>(in), in, rotation_mask(in));    // rlwinm
    case 23: return logical_op(with_rc<rotate_by_register>(in), in, rotation_mask(in)); // rlwnm
    case 24: return logical_op(plain<assign<logic<Or, immediate>>>, in, low);           // ori
    case 25: return logical_op(plain<assign<logic<Or, immediate>>>, in, high);          // oris
    case 26: return logical_op(plain<assign<logic<Xor, immediate>>>, in, low);          // xori
    case 27: return logical_op(plain<assign<logic<Xor, immediate>>>, in, high);         // xoris
    case 28: return logical_op(plain<assign<logic<And, immediate>, true>>, in, low);    // andi.
    case 29: return logical_op(plain<assign<logic<And, immediate>, true>>, in, high);   // andis.
    case group::integer: return decode_integer_group(in);
    default: return std::nullopt;
  }
  // clang-format on
}

}  // namespace vaquita::console::gekko
