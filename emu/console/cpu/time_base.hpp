// The time base and the decrementer. Neither is counted: both are worked out from the clock.
#pragma once

#include "console/bus/clock.hpp"

namespace vaquita::console::gekko {

class TimeBase {
 public:
  /// Both move once in four clocks of the bus, which runs at a third of the core's speed.
  static constexpr Cycles cycles_per_tick = 12;

  explicit TimeBase(Clock& clock);

  u64 time() const { return ticks() + time_offset_; }
  void set_time(u64 value) { time_offset_ = value - ticks(); }

  u32 decrementer() const { return decrementer_offset_ - static_cast<u32>(ticks()); }
  void set_decrementer(u32 value);

  /// Set when the decrementer's top bit goes from 0 to 1, and cleared by taking the exception.
  bool interrupt_pending = false;

 private:
  u64 ticks() const { return clock_.now() / cycles_per_tick; }
  void await_underflow();

  Clock& clock_;
  Timer underflow_;
  u64 time_offset_ = 0;
  u32 decrementer_offset_;
};

}  // namespace vaquita::console::gekko
