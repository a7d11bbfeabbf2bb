// Instruction words, by the forms of the PowerPC manual. Operands come in the order of their
// fields.
#pragma once

#include <vaquita/base/types.hpp>

namespace vaquita::test::ppc {

constexpr u32 d_form(u32 opcode, u32 d, u32 a, int immediate) {
  return opcode << 26 | d << 21 | a << 16 | (static_cast<u32>(immediate) & 0xFFFF);
}
constexpr u32 x_form(u32 opcode, u32 extended, u32 d, u32 a, u32 b) {
  return opcode << 26 | d << 21 | a << 16 | b << 11 | extended << 1;
}
constexpr u32 a_form(u32 opcode, u32 extended, u32 d, u32 a, u32 b, u32 c) {
  return x_form(opcode, extended, d, a, b) | c << 6;
}
constexpr u32 op31(u32 extended, u32 d, u32 a, u32 b) { return x_form(31, extended, d, a, b); }

inline constexpr u32 rc = 1;
inline constexpr u32 lk = 1;
inline constexpr u32 oe = 1 << 10;

constexpr u32 addi(u32 d, u32 a, int value) { return d_form(14, d, a, value); }
constexpr u32 li(u32 d, int value) { return addi(d, 0, value); }
constexpr u32 subf(u32 d, u32 a, u32 b) { return op31(40, d, a, b); }
constexpr u32 cmpwi(u32 a, int value) { return d_form(11, 0, a, value); }
constexpr u32 cmplw(u32 a, u32 b) { return op31(32, 0, a, b); }
constexpr u32 lwz(u32 d, int offset, u32 a) { return d_form(32, d, a, offset); }
constexpr u32 stw(u32 s, int offset, u32 a) { return d_form(36, s, a, offset); }
constexpr u32 stwu(u32 s, int offset, u32 a) { return d_form(37, s, a, offset); }
constexpr u32 stb(u32 s, int offset, u32 a) { return d_form(38, s, a, offset); }
constexpr u32 sth(u32 s, int offset, u32 a) { return d_form(44, s, a, offset); }
constexpr u32 lfd(u32 d, int offset, u32 a) { return d_form(50, d, a, offset); }
constexpr u32 stfd(u32 s, int offset, u32 a) { return d_form(54, s, a, offset); }
constexpr u32 mfspr(u32 d, u32 number) { return op31(339, d, number % 32, number / 32); }
constexpr u32 mtspr(u32 number, u32 s) { return op31(467, s, number % 32, number / 32); }
constexpr u32 mftb(u32 d, u32 number = 268) { return op31(371, d, number % 32, number / 32); }
constexpr u32 mtmsr(u32 s) { return op31(146, s, 0, 0); }
constexpr u32 icbi(u32 b) { return op31(982, 0, 0, b); }

// Distances count instructions.
constexpr u32 b(int distance) { return 18U << 26 | (static_cast<u32>(distance * 4) & 0x03FF'FFFC); }
constexpr u32 bc(u32 bo, u32 bi, int distance) { return d_form(16, bo, bi, distance * 4); }
constexpr u32 blt(int distance) { return bc(12, 0, distance); }
constexpr u32 beq(int distance) { return bc(12, 2, distance); }
constexpr u32 bne(int distance) { return bc(4, 2, distance); }
constexpr u32 bdnz(int distance) { return bc(16, 0, distance); }

inline constexpr u32 nop = d_form(24, 0, 0, 0);
inline constexpr u32 blr = x_form(19, 16, 20, 0, 0);
inline constexpr u32 bctr = x_form(19, 528, 20, 0, 0);
inline constexpr u32 rfi = x_form(19, 50, 0, 0, 0);
inline constexpr u32 sc = 17U << 26 | 2;

}  // namespace vaquita::test::ppc
