#include "console/cpu/float/arithmetic.hpp"

#include <optional>

#include "base/uint128.hpp"
#include "console/cpu/float/estimates.hpp"

namespace vaquita::console::gekko {
namespace {

/// A finite number before rounding: significand times 2 to the exponent. If bits have been lost
/// from its end, its lowest bit is set, which is all that rounding needs to know of them.
struct Unrounded {
  bool negative = false;
  Uint128 significand = 0;
  int exponent = 0;
};

int width_of(Uint128 value) {
  return value.high != 0 ? 128 - std::countl_zero(value.high) : 64 - std::countl_zero(value.low);
}

/// Shifts right, or left for a negative count, and sets the lowest bit if any 1 falls off.
Uint128 shift_sticky(Uint128 value, int count) {
  if (count <= 0) return value << -count;
  if (count >= 128) return value != 0 ? 1 : 0;
  return value >> count | ((value << (128 - count)) != 0 ? 1 : 0);
}

Unrounded unpack(double value) {
  if (is_zero(value)) return {is_negative(value)};
  const Normalized normal(value);
  return {is_negative(value), normal.significand, normal.exponent - fraction_width};
}

/// The multiplier of single precision is only wide enough for 25 bits of frC. It rounds the rest
/// away, half up, whatever the rounding mode and without a flag.
Unrounded to_25_bits(Unrounded factor) {
  constexpr u64 unit = u64{1} << (extra_width - 1);
  factor.significand = (factor.significand.low + unit / 2) & ~(unit - 1);
  return factor;
}

// The operands of these two are unpacked doubles, whose significands fit in the low half.
Unrounded product(const Unrounded& x, const Unrounded& y) {
  return {x.negative != y.negative, Uint128::product(x.significand.low, y.significand.low),
          x.exponent + y.exponent};
}

Unrounded quotient(const Unrounded& x, const Unrounded& y) {
  // Long division, by as many bits at a time as a word has room for above a remainder.
  constexpr int step = 10;
  constexpr int spare_bits = 6 * step;
  const u64 divisor = y.significand.low;
  u64 whole = 0;
  u64 remainder = x.significand.low;
  for (int done = 0; done < spare_bits; done += step) {
    whole = (whole << step) + (remainder << step) / divisor;
    remainder = (remainder << step) % divisor;
  }
  return {x.negative != y.negative, whole | (remainder != 0 ? 1 : 0),
          x.exponent - y.exponent - spare_bits};
}

Unrounded sum(Unrounded x, Unrounded y, Rounding rounding) {
  const bool zero_is_negative = x.negative == y.negative ? x.negative : rounding == Rounding::down;
  if (x.significand == 0 && y.significand == 0) return {zero_is_negative};
  if (x.significand == 0) return y;
  if (y.significand == 0) return x;

  // The larger term goes to the top of the word. The smaller then loses bits only if it is so much
  // smaller that they cannot come back into view by cancellation.
  constexpr int working_width = 126;
  const int exponent =
      std::max(x.exponent + width_of(x.significand), y.exponent + width_of(y.significand)) -
      working_width;
  const Uint128 left = shift_sticky(x.significand, exponent - x.exponent);
  const Uint128 right = shift_sticky(y.significand, exponent - y.exponent);
  if (x.negative == y.negative) return {x.negative, left + right, exponent};
  if (left == right) return {zero_is_negative};
  return left > right ? Unrounded{x.negative, left - right, exponent}
                      : Unrounded{y.negative, right - left, exponent};
}

struct Limits {
  int digits;
  int min_exponent;
  int max_exponent;
  u64 largest;
};

constexpr Limits limits_of(Precision precision) {
  if (precision == Precision::binary64)
    return {fraction_width + 1, 1 - exponent_bias, exponent_bias, infinity_bits - 1};
  return {fraction_width + 1 - extra_width, single_min_exponent, single_max_exponent,
          bits_of(0x1.FFFFFEp127)};
}

/// The bits of the double that equals digits times 2 to the exponent.
u64 pack(u64 digits, int exponent) {
  if (digits == 0) return 0;
  const int top = std::max(exponent + width_of(digits) - 1, 1 - exponent_bias);
  const u64 significand = shift_sticky(digits, top - fraction_width - exponent).low;
  // The leading one, which a denormal lacks, adds the last 1 to the exponent.
  return (static_cast<u64>(top + exponent_bias - 1) << fraction_width) + significand;
}

Outcome rounded(const Unrounded& exact, Precision precision, FloatMode mode) {
  if (exact.significand == 0) return {with_sign(exact.negative, 0)};
  const Limits limits = limits_of(precision);
  constexpr u32 inexact = fpscr::fi | fpscr::xx;

  // A result counts as tiny by its size before rounding. Evidence for NI: Dolphin.
  const int top = exact.exponent + width_of(exact.significand) - 1;
  const bool tiny = top < limits.min_exponent;
  if (tiny && mode.flushes_denormals) return {with_sign(exact.negative, 0), fpscr::ux | inexact};

  // Two bits are kept below the last digit, so `rest` counts quarters of it.
  const int last_digit = std::max(top, limits.min_exponent) - (limits.digits - 1);
  const u64 quarters = shift_sticky(exact.significand, last_digit - 2 - exact.exponent).low;
  u64 digits = quarters / 4;
  const u64 rest = quarters % 4;
  const bool to_nearest = mode.rounding == Rounding::nearest;
  const bool outward = mode.rounding == (exact.negative ? Rounding::down : Rounding::up);
  if (to_nearest ? rest + digits % 2 > 2 : outward && rest != 0) ++digits;

  if (last_digit + width_of(digits) - 1 > limits.max_exponent) {
    return {with_sign(exact.negative, to_nearest || outward ? infinity_bits : limits.largest),
            fpscr::ox | inexact};
  }
  const u32 flags = rest == 0 ? 0 : inexact | (tiny ? fpscr::ux : 0);
  return {with_sign(exact.negative, pack(digits, last_digit)), flags};
}

Outcome invalid_operation(u32 cause) { return {from_bits(default_nan_bits), cause}; }

bool is_infinity_times_zero(const Operands& in) {
  return (is_infinite(in.a) && is_zero(in.c)) || (is_zero(in.a) && is_infinite(in.c));
}

/// If any operand is a NaN, the result is the first of them, made quiet.
std::optional<Outcome> propagate_nan(Operation operation, Precision precision, const Operands& in) {
  std::optional<Outcome> outcome;
  for (const double operand : {reads_a(operation) ? in.a : 0, reads_b(operation) ? in.b : 0,
                               reads_c(operation) ? in.c : 0}) {
    if (!is_nan(operand)) continue;
    const u64 lost = precision == Precision::binary32 ? extra_mask : 0;
    if (!outcome) outcome = Outcome{from_bits((bits_of(operand) | quiet_bit) & ~lost)};
    if (is_signalling(operand)) outcome->flags |= fpscr::vxsnan;
  }
  if (outcome && reads_c(operation) && is_infinity_times_zero(in)) outcome->flags |= fpscr::vximz;
  return outcome;
}

Outcome division(const Operands& in, Precision precision, FloatMode mode) {
  const bool negative = is_negative(in.a) != is_negative(in.b);
  if (is_infinite(in.a) && is_infinite(in.b)) return invalid_operation(fpscr::vxidi);
  if (is_zero(in.a) && is_zero(in.b)) return invalid_operation(fpscr::vxzdz);
  if (is_infinite(in.a)) return {with_sign(negative, infinity_bits)};
  if (is_zero(in.b)) return {with_sign(negative, infinity_bits), fpscr::zx};
  if (is_infinite(in.b)) return {with_sign(negative, 0)};
  return rounded(quotient(unpack(in.a), unpack(in.b)), precision, mode);
}

/// Sums and products are all the one fused operation, with a part left out.
Outcome fused(Operation operation, const Operands& in, Precision precision, FloatMode mode) {
  const double factor = reads_c(operation) ? in.c : 1;
  const double addend = subtracts(operation) ? -in.b : in.b;
  const bool adds_infinity = reads_b(operation) && is_infinite(addend);

  if (is_infinite(in.a) || is_infinite(factor)) {
    const bool negative = is_negative(in.a) != is_negative(factor);
    if (is_zero(in.a) || is_zero(factor)) return invalid_operation(fpscr::vximz);
    if (adds_infinity && is_negative(addend) != negative) return invalid_operation(fpscr::vxisi);
    return {with_sign(negative, infinity_bits)};
  }
  if (adds_infinity) return {addend};

  Unrounded exact = product(
      unpack(in.a), precision == Precision::binary32 ? to_25_bits(unpack(factor)) : unpack(factor));
  if (reads_b(operation)) exact = sum(exact, unpack(addend), mode.rounding);
  return rounded(exact, precision, mode);
}

}  // namespace

Outcome calculate(Operation operation, Precision precision, const Operands& operands,
                  FloatMode mode) {
  if (const auto nan = propagate_nan(operation, precision, operands)) return *nan;
  switch (operation) {
    case Operation::divide:
      return division(operands, precision, mode);
    case Operation::round:
      return is_infinite(operands.b) ? Outcome{operands.b}
                                     : rounded(unpack(operands.b), precision, mode);
    case Operation::reciprocal:
      return estimate_reciprocal(operands.b, mode);
    case Operation::reciprocal_root:
      return estimate_reciprocal_root(operands.b, precision);
    default:
      Outcome outcome = fused(operation, operands, precision, mode);
      if (negates(operation) && !is_nan(outcome.value)) outcome.value = -outcome.value;
      return outcome;
  }
}

}  // namespace vaquita::console::gekko
