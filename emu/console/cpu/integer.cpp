// Decodes the integer instructions.
#include "console/cpu/integer.hpp"

#include "console/cpu/decode.hpp"

namespace vaquita::console::gekko {
namespace {

/// Ones from bit MB to bit ME, counted from the top. The run may wrap round.
u32 rotation_mask(Instruction instruction) {
  const u32 begin = instruction.bits(10, 6);
  const u32 end = instruction.bits(5, 1);
  const u32 from_begin = UINT32_MAX >> begin;
  const u32 to_end = UINT32_MAX << (31 - end);
  return begin <= end ? from_begin & to_end : from_begin | to_end;
}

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

/// mr is an `or` of a register with itself. As a sum with 0, it reads that register only once.
Op or_op(Instruction instruction) {
  return logical_op(instruction.d() == instruction.b()
                        ? with_rc<adder<Sign::plus, Second::immediate>>(instruction)
                        : with_rc<logic<Or, Second::rb>>(instruction),
                    instruction);
}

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
    case 444: return or_op(in);                                                             // or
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
    case 824: return logical_op(with_rc<shift_right_algebraic<immediate>>(in), in, lost_bits_and_sign(in.b())); // srawi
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
