// An instruction as it lies in memory, and as it is kept once it has been decoded.
#pragma once

#include <vaquita/base/types.hpp>

namespace vaquita::console::gekko {

/// Bit 0 is the least significant here. IBM's manuals count from the other end.
struct Instruction {
  u32 word = 0;
  u32 address = 0;

  constexpr u32 bits(int high, int low) const { return word >> low & ((2U << (high - low)) - 1); }
  constexpr bool bit(int number) const { return bits(number, number) != 0; }
  /// The bits from `high` down to 0, with the sign extended.
  constexpr u32 signed_bits(int high) const {
    return static_cast<u32>(static_cast<s32>(word << (31 - high)) >> (31 - high));
  }

  constexpr u32 opcode() const { return bits(31, 26); }
  /// Tells apart the instructions that share one of the opcodes below.
  constexpr u32 extended_opcode() const { return bits(10, 1); }

  // The register fields. Stores and logical instructions call the first one S.
  constexpr u8 d() const { return static_cast<u8>(bits(25, 21)); }
  constexpr u8 a() const { return static_cast<u8>(bits(20, 16)); }
  constexpr u8 b() const { return static_cast<u8>(bits(15, 11)); }
  constexpr u8 c() const { return static_cast<u8>(bits(10, 6)); }
  // The fields of the condition register that are written and read.
  constexpr u8 crf_d() const { return static_cast<u8>(bits(25, 23)); }
  constexpr u8 crf_s() const { return static_cast<u8>(bits(20, 18)); }

  constexpr u32 signed_immediate() const { return signed_bits(15); }
  constexpr u32 unsigned_immediate() const { return bits(15, 0); }
  /// Rc, the dot of the assembler: the condition register is to describe the result.
  constexpr bool records() const { return bit(0); }
  constexpr u32 spr() const { return bits(15, 11) << 5 | bits(20, 16); }
};

/// The opcodes that stand for a whole group of instructions.
namespace group {
inline constexpr u32 paired = 4;
inline constexpr u32 condition = 19;
inline constexpr u32 integer = 31;
inline constexpr u32 single_precision = 59;
inline constexpr u32 double_precision = 63;
}  // namespace group

class Core;
struct Op;

/// Clocks that the handlers may charge. They return to the core's loop once it is negative.
using Budget = s64;
/// Runs one decoded instruction, and those that follow it. See handlers.hpp.
using Handler = void (*)(Core& core, const Op* op, Budget budget);

/// The most instructions that one handler runs. See fusion.hpp.
inline constexpr u32 longest_fusion = 3;

/// A decoded instruction. Its fields are mostly the registers of those names, but what they mean is
/// up to the handler.
struct Op {
  Handler handler;
  u32 immediate;
  u8 d;
  u8 a;
  u8 b;
  u8 c;

  bool has_operands_of(const Op& other) const {
    return immediate == other.immediate && d == other.d && a == other.a && b == other.b &&
           c == other.c;
  }
};

/// An Op with the instruction's register fields as they stand.
constexpr Op make_op(Handler handler, Instruction instruction, u32 immediate = 0) {
  return {handler, immediate, instruction.d(), instruction.a(), instruction.b(), instruction.c()};
}

}  // namespace vaquita::console::gekko
