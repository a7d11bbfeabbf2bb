// The registers that instructions work on.
#pragma once

#include "console/cpu/cpu.hpp"
#include "console/cpu/float/fpscr.hpp"

namespace vaquita::console::gekko {

/// The bits of the machine state register (MSR).
namespace msr {
inline constexpr u32 power_saving = 1U << 18;        ///< POW
inline constexpr u32 interrupts_enabled = 1U << 15;  ///< EE
inline constexpr u32 user_mode = 1U << 14;           ///< PR
inline constexpr u32 float_available = 1U << 13;     ///< FP
inline constexpr u32 translate_code = 1U << 5;       ///< IR
inline constexpr u32 translate_data = 1U << 4;       ///< DR
inline constexpr u32 recoverable = 1U << 1;          ///< RI

/// What an exception saves in SRR1 and rfi restores, and what an exception clears.
inline constexpr u32 saved = 0x87C0'FFFF;
inline constexpr u32 cleared_by_exception = 0x0004'EF36;
}  // namespace msr

/// The bits of each of the eight fields of the condition register (CR).
namespace condition {
inline constexpr u8 less = 8;
inline constexpr u8 greater = 4;
inline constexpr u8 equal = 2;
inline constexpr u8 summary_overflow = 1;
inline constexpr u8 unordered = 1;  ///< The same bit, after a floating-point comparison.

/// One of the first three. It is a shift and not a choice, since the host could not predict a
/// branch.
template <class T>
constexpr u32 order_of(T left, T right) {
  return u32{equal} << (u8{left > right} + 2 * u8{left < right});
}
}  // namespace condition

/// The fixed-point exception register, in parts. Each flag is 0 or 1.
///
/// These parts and the fields of CR take a word each, since a host may make the load of a byte wait
/// for a store to its neighbour.
struct Xer {
  u32 summary_overflow = 0;
  u32 overflow = 0;
  u32 carry = 0;
  u32 string_control = 0;  ///< The low seven bits are the length of lswx and stswx.

  u32 read() const {
    return summary_overflow << 31 | overflow << 30 | carry << 29 | string_control;
  }
  void write(u32 value) {
    summary_overflow = value >> 31;
    overflow = value >> 30 & 1;
    carry = value >> 29 & 1;
    string_control = value & 0xFF7F;
  }

  friend bool operator==(const Xer&, const Xer&) = default;
};

struct IntegerState : CpuRegisters {
  u32 ctr = 0;
  std::array<u32, 8> cr{};
  Xer xer;

  u32 read_cr() const {
    u32 value = 0;
    for (const u32 field : cr) value = value << 4 | field;
    return value;
  }

  friend bool operator==(const IntegerState&, const IntegerState&) = default;
};

/// A floating-point register. Slot 0 (ps0) is the ordinary double. Slot 1 (ps1) is only as wide as
/// a single on the console, and so always holds the value of one here.
using Fpr = std::array<double, 2>;

struct State : IntegerState {
  bool has_reservation = false;
  Fpscr fpscr;
  alignas(16) std::array<Fpr, 32> fpr{};
  std::array<u32, 16> segments{};
  /// The special-purpose registers that have no place of their own, by number.
  std::array<u32, 1024> spr{};
};

/// The numbers of the special-purpose registers.
namespace spr {
inline constexpr u32 xer = 1;
inline constexpr u32 lr = 8;
inline constexpr u32 ctr = 9;
inline constexpr u32 decrementer = 22;
inline constexpr u32 srr0 = 26;
inline constexpr u32 srr1 = 27;
inline constexpr u32 read_time_low = 268;
inline constexpr u32 read_time_high = 269;
inline constexpr u32 write_time_low = 284;
inline constexpr u32 write_time_high = 285;
inline constexpr u32 pvr = 287;
inline constexpr u32 ibat0 = 528;
inline constexpr u32 dbat0 = 536;
inline constexpr u32 dbat1 = 538;
inline constexpr u32 ibat4 = 560;
inline constexpr u32 dbat4 = 568;
inline constexpr u32 dbat5 = 570;
inline constexpr u32 gqr0 = 912;
inline constexpr u32 hid2 = 920;
inline constexpr u32 wpar = 921;
inline constexpr u32 dma_upper = 922;
inline constexpr u32 dma_lower = 923;
inline constexpr u32 ummcr0 = 936;  ///< The first of the read-only copies of MMCR0 to PMC4.
inline constexpr u32 mmcr0 = 952;
inline constexpr u32 pmc4 = 958;
inline constexpr u32 hid0 = 1008;
inline constexpr u32 hid1 = 1009;
inline constexpr u32 hid4 = 1011;
inline constexpr u32 l2cr = 1017;
}  // namespace spr

}  // namespace vaquita::console::gekko
