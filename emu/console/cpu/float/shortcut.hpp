// The common case of floating-point arithmetic, in which the host's own gives the console's bits.
//
// That is so when rounding is to nearest, and the result is an exact zero or lies well within the
// normal range. NaNs, infinities, overflow and underflow all show in the result, so there is little
// need to look at the operands. The only flags that such an operation changes are FI, XX and FPRF,
// and Fpscr works those out later, if it is ever asked.
#pragma once

#include <cmath>

#include "console/cpu/float/arithmetic.hpp"

namespace vaquita::console::gekko {

/// MinGW's std::fma rounds more than once.
#ifdef __MINGW32__
inline constexpr bool has_exact_fma = false;
#else
inline constexpr bool has_exact_fma = true;
#endif

/// Whether 2^Low <= |value| < 2^High.
template <int Low, int High>
constexpr bool lies_between(double value) {
  // The upper bits settle it, and 32 of them need no long constants. The sign is shifted out.
  constexpr auto upper_bits = [](double number) { return static_cast<u32>(bits_of(number) >> 31); };
  constexpr u32 low = upper_bits(power_of_two(Low));
  constexpr u32 high = upper_bits(power_of_two(High));
  return upper_bits(value) - low < high - low;
}

/// Whether a result of zero is truly zero, and not something too small for a double.
template <Operation Kind>
constexpr bool cannot_vanish(const Operands& in) {
  if constexpr (Kind == Operation::divide) return is_zero(in.a);
  if constexpr (reads_c(Kind))
    return is_zero(in.a) || is_zero(in.c) || lies_between<-900, exponent_bias>(in.a * in.c);
  return true;
}

/// Sets `result` and returns true, or returns false if `calculate` is needed.
template <Operation Kind, Precision Width>
bool try_shortcut(const Operands& in, double& result) {
  constexpr bool single = Width == Precision::binary32;
  if constexpr (Kind == Operation::reciprocal || Kind == Operation::reciprocal_root) return false;

  // With operands of 24 bits, a product is exact in a double. A sum or a quotient is not, but a
  // double has so many bits to spare that rounding twice does no harm (Figueroa, 1995).
  if constexpr (single && Kind != Operation::round) {
    const u64 all =
        bits_of(in.a) | (reads_b(Kind) ? bits_of(in.b) : 0) | (reads_c(Kind) ? bits_of(in.c) : 0);
    if ((all & extra_mask) != 0) [[unlikely]]
      return false;
  }

  const double addend = subtracts(Kind) ? -in.b : in.b;
  double value = 0;
  if constexpr (Kind == Operation::round) {
    value = in.b;
  } else if constexpr (Kind == Operation::divide) {
    value = in.a / in.b;
  } else if constexpr (Kind == Operation::multiply) {
    value = in.a * in.c;
  } else if constexpr (!reads_c(Kind)) {
    value = in.a + addend;
  } else if constexpr (!single) {
    if (!has_exact_fma) return false;
    value = std::fma(in.a, in.c, addend);
  } else {
    // Here rounding twice does harm if the first is inexact, and lands just halfway between two
    // singles. Exact sums land there often, and the host could not predict that, so one test
    // rules out most of them too: those whose product is itself a single.
    const double exact_product = in.a * in.c;
    value = exact_product + addend;
    const u64 from_halfway = (bits_of(value) & extra_mask) ^ (extra_mask + 1) / 2;
    const u64 is_plain_sum = (bits_of(exact_product) & extra_mask) == 0;
    if ((from_halfway | is_plain_sum) == 0) [[unlikely]] {
      if (value - exact_product != addend || value - addend != exact_product) return false;
    }
  }

  const bool ordinary = single ? lies_between<single_min_exponent + 1, single_max_exponent>(value)
                               : lies_between<2 - exponent_bias, exponent_bias>(value);
  if (!ordinary) [[unlikely]] {
    if (!is_zero(value) || !cannot_vanish<Kind>(in)) return false;
  }
  if constexpr (single) value = static_cast<float>(value);
  result = negates(Kind) ? -value : value;
  return true;
}

}  // namespace vaquita::console::gekko
