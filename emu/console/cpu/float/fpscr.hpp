// The floating-point status and control register.
//
// Each operation sets FPRF and FI in it, and programs almost never look. So an operation that took
// the shortcut leaves only its operands here, and reading the register does that operation again,
// the slow way. The shortcut is allowed only once XX is set, as that flag depends on every
// operation and not only on the last.
#pragma once

#include <array>

#include "console/cpu/float/arithmetic.hpp"

namespace vaquita::console::gekko {

class Fpscr {
 public:
  u32 read();
  /// FEX and VX sum up other bits, and cannot be written.
  void write(u32 value);
  /// Sets exception bits, and FX if any of them was clear.
  void raise(u32 exceptions);

  FloatMode mode() const {
    return {static_cast<Rounding>(bits_ & fpscr::rn), (bits_ & fpscr::ni) != 0};
  }
  /// Whether these flags hold an enabled exception that leaves the target register unwritten.
  bool suppresses(u32 flags) const {
    return ((bits_ & fpscr::ve) != 0 && (flags & fpscr::invalid) != 0) ||
           ((bits_ & fpscr::ze) != 0 && (flags & fpscr::zx) != 0);
  }

  /// Takes in the flags of an operation on one slot or two. FPRF describes the first.
  void record(std::span<const Outcome> outcomes, Precision precision);
  /// `condition` is a field of the condition register.
  void record_comparison(u8 condition) { deferred_.condition = condition; }
  /// A conversion to an integer sets FI and XX, and leaves FPRF alone.
  void record_conversion(bool inexact) {
    deferred_.conversion = inexact ? Conversion::inexact : Conversion::exact;
    if ((bits_ & fpscr::xx) == 0 && inexact) [[unlikely]]
      raise(fpscr::xx);
  }

  bool allows_shortcut() const { return (bits_ & (fpscr::xx | fpscr::rn)) == fpscr::xx; }
  /// Stands in for `record` after the shortcut.
  template <Operation Kind, Precision Width, std::size_t Slots>
  void defer(const std::array<Operands, Slots>& operands) {
    deferred_ = {Slots, Kind, Width};
    for (std::size_t slot = 0; slot < Slots; ++slot) {
      if constexpr (reads_a(Kind)) operands_[slot].a = operands[slot].a;
      if constexpr (reads_b(Kind)) operands_[slot].b = operands[slot].b;
      if constexpr (reads_c(Kind)) operands_[slot].c = operands[slot].c;
    }
  }

 private:
  enum class Conversion : u8 { none, exact, inexact };

  /// What has yet to reach `bits_`: an operation, then a comparison and a conversion.
  struct alignas(8) Deferred {
    u8 slots = 0;  ///< 0 if there is no operation.
    Operation operation{};
    Precision precision{};
    u8 condition = 0;  ///< 0 if there is no comparison.
    Conversion conversion = Conversion::none;
  };

  void catch_up();
  void set_result_flags(std::span<const Outcome> outcomes, Precision precision);

  u32 bits_ = 0;
  Deferred deferred_;
  std::array<Operands, 2> operands_;
};

}  // namespace vaquita::console::gekko
