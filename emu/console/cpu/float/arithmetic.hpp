// Floating-point arithmetic with the console's exact results and flags.
//
// All of it is done on integers, so it is slow but owes nothing to the host. shortcut.hpp has the
// cases in which the host's own arithmetic is known to agree.
//
// Evidence for this folder, unless a comment names other: Andrew Church's test of the PowerPC
// 750CL, which he validated on a console.
#pragma once

#include "console/cpu/float/formats.hpp"

namespace vaquita::console::gekko {

/// The bits of the floating-point status and control register (FPSCR), by their names in the
/// manual.
namespace fpscr {
inline constexpr u32 fx = 1U << 31;      ///< Some exception bit has been set.
inline constexpr u32 fex = 1U << 30;     ///< An exception bit and its enable bit are both set.
inline constexpr u32 vx = 1U << 29;      ///< Some invalid-operation bit is set.
inline constexpr u32 ox = 1U << 28;      ///< Overflow.
inline constexpr u32 ux = 1U << 27;      ///< Underflow.
inline constexpr u32 zx = 1U << 26;      ///< Division by zero.
inline constexpr u32 xx = 1U << 25;      ///< Some result has been inexact.
inline constexpr u32 vxsnan = 1U << 24;  ///< A signalling NaN.
inline constexpr u32 vxisi = 1U << 23;   ///< Infinity minus infinity.
inline constexpr u32 vxidi = 1U << 22;   ///< Infinity over infinity.
inline constexpr u32 vxzdz = 1U << 21;   ///< Zero over zero.
inline constexpr u32 vximz = 1U << 20;   ///< Infinity times zero.
inline constexpr u32 vxvc = 1U << 19;    ///< An ordered comparison of a NaN.
inline constexpr u32 fr = 1U << 18;      ///< The last result was rounded up. We never set it.
inline constexpr u32 fi = 1U << 17;      ///< The last result was inexact.
inline constexpr int fprf_shift = 12;
inline constexpr u32 fprf = 0x1FU << fprf_shift;  ///< The class of the last result.
inline constexpr u32 fpcc = 0xFU << fprf_shift;   ///< The part of it that comparisons set.
inline constexpr u32 reserved = 1U << 11;
inline constexpr u32 vxsoft = 1U << 10;  ///< Only software sets it.
inline constexpr u32 vxsqrt = 1U << 9;   ///< The root of a negative number.
inline constexpr u32 vxcvi = 1U << 8;    ///< A conversion to an integer that does not fit.
inline constexpr u32 ve = 1U << 7;       ///< Enables the invalid-operation exception.
inline constexpr u32 ze = 1U << 4;       ///< Enables the zero-divide exception.
inline constexpr u32 enables = 0xF8;
inline constexpr u32 ni = 1U << 2;  ///< Non-IEEE mode: denormal results become zero.
inline constexpr u32 rn = 3;        ///< The Rounding.

inline constexpr u32 invalid =
    vxsnan | vxisi | vxidi | vxzdz | vximz | vxvc | vxsoft | vxsqrt | vxcvi;
/// The bits that stay set until software clears them.
inline constexpr u32 exceptions = ox | ux | zx | xx | invalid;
}  // namespace fpscr

enum class Rounding : u8 { nearest, toward_zero, up, down };
enum class Precision : u8 { binary32, binary64 };

struct FloatMode {
  Rounding rounding = Rounding::nearest;
  bool flushes_denormals = false;
};

enum class Operation : u8 {
  add,                         ///< a + b
  subtract,                    ///< a - b
  divide,                      ///< a / b
  multiply,                    ///< a * c
  multiply_add,                ///< a * c + b
  multiply_subtract,           ///< a * c - b
  negative_multiply_add,       ///< -(a * c + b)
  negative_multiply_subtract,  ///< -(a * c - b)
  round,                       ///< b
  reciprocal,                  ///< An estimate of 1 / b
  reciprocal_root,             ///< An estimate of 1 / sqrt(b)
};

constexpr bool reads_a(Operation operation) { return operation < Operation::round; }
constexpr bool reads_b(Operation operation) { return operation != Operation::multiply; }
constexpr bool reads_c(Operation operation) {
  return operation >= Operation::multiply && operation < Operation::round;
}
constexpr bool subtracts(Operation operation) {
  return operation == Operation::subtract || operation == Operation::multiply_subtract ||
         operation == Operation::negative_multiply_subtract;
}
constexpr bool negates(Operation operation) {
  return operation == Operation::negative_multiply_add ||
         operation == Operation::negative_multiply_subtract;
}

/// The values of the registers frA, frB and frC.
struct Operands {
  double a = 0;
  double b = 0;
  double c = 0;
};

struct Outcome {
  double value = 0;
  u32 flags = 0;  ///< FI and the exception bits.
};

/// The NaN that an invalid operation makes. That of an x86 is negative.
inline constexpr u64 default_nan_bits = infinity_bits | quiet_bit;

Outcome calculate(Operation operation, Precision precision, const Operands& operands,
                  FloatMode mode);

}  // namespace vaquita::console::gekko
