#include "console/cpu/time_base.hpp"

namespace vaquita::console::gekko {

// The decrementer starts at -1, as far from its next interrupt as it can be.
TimeBase::TimeBase(Clock& clock)
    : clock_(clock),
      underflow_(clock,
                 [this] {
                   interrupt_pending = true;
                   await_underflow();
                 }),
      decrementer_offset_(static_cast<u32>(ticks()) - 1) {
  await_underflow();
}

void TimeBase::set_decrementer(u32 value) {
  if (static_cast<s32>(decrementer()) >= 0 && static_cast<s32>(value) < 0) interrupt_pending = true;
  decrementer_offset_ = value + static_cast<u32>(ticks());
  await_underflow();
}

void TimeBase::await_underflow() {
  underflow_.set_to((ticks() + decrementer() + 1) * cycles_per_tick);
}

}  // namespace vaquita::console::gekko
