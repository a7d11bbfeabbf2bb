#include "console/cpu/float/fpscr.hpp"

namespace vaquita::console::gekko {
namespace {

/// The five bits of FPRF.
u32 result_class(double value, Precision precision) {
  constexpr u32 special = 16;
  constexpr u32 negative = 8;
  constexpr u32 positive = 4;
  constexpr u32 zero = 2;
  constexpr u32 not_finite = 1;

  if (is_nan(value)) return special | not_finite;
  if (is_zero(value)) return is_negative(value) ? special | zero : zero;
  const u32 sign = is_negative(value) ? negative : positive;
  if (is_infinite(value)) return sign | not_finite;
  const u64 least_normal =
      precision == Precision::binary32 ? bits_of(power_of_two(single_min_exponent)) : leading_one;
  return magnitude_of(value) < least_normal ? special | sign : sign;
}

}  // namespace

u32 Fpscr::read() {
  catch_up();
  u32 value = bits_;
  if ((value & fpscr::invalid) != 0) value |= fpscr::vx;
  // VX, OX, UX, ZX and XX lie in the same order as the bits that enable them.
  constexpr u32 distance = fpscr::vx / fpscr::ve;
  if ((value / distance & value & fpscr::enables) != 0) value |= fpscr::fex;
  return value;
}

void Fpscr::write(u32 value) {
  deferred_ = {};
  bits_ = value & ~(fpscr::fex | fpscr::vx | fpscr::reserved);
}

void Fpscr::raise(u32 exceptions) {
  if ((exceptions & ~bits_) != 0) bits_ |= exceptions | fpscr::fx;
}

void Fpscr::record(std::span<const Outcome> outcomes, Precision precision) {
  // Only an operation that leaves FPRF alone lets anything of the one before show through.
  if (suppresses(outcomes[0].flags)) catch_up();
  deferred_ = {};
  set_result_flags(outcomes, precision);
}

void Fpscr::set_result_flags(std::span<const Outcome> outcomes, Precision precision) {
  u32 flags = 0;
  for (const Outcome& outcome : outcomes) flags |= outcome.flags;
  raise(flags & fpscr::exceptions);
  bits_ = (bits_ & ~(fpscr::fr | fpscr::fi)) | (flags & fpscr::fi);
  if (suppresses(outcomes[0].flags)) return;
  bits_ = (bits_ & ~fpscr::fprf) | result_class(outcomes[0].value, precision) << fpscr::fprf_shift;
}

void Fpscr::catch_up() {
  const Deferred deferred = std::exchange(deferred_, {});
  if (deferred.slots != 0) {
    std::array<Outcome, 2> outcomes;
    for (u8 slot = 0; slot < deferred.slots; ++slot)
      outcomes[slot] = calculate(deferred.operation, deferred.precision, operands_[slot], mode());
    set_result_flags(std::span(outcomes).first(deferred.slots), deferred.precision);
  }
  if (deferred.condition != 0)
    bits_ = (bits_ & ~fpscr::fpcc) | u32{deferred.condition} << fpscr::fprf_shift;
  if (deferred.conversion != Conversion::none) {
    bits_ &= ~(fpscr::fr | fpscr::fi);
    if (deferred.conversion == Conversion::inexact) bits_ |= fpscr::fi;
  }
}

}  // namespace vaquita::console::gekko
