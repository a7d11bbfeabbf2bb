#include "console/bus/clock.hpp"

namespace vaquita::console {

void Clock::run_due_timers() {
  while (next_due_ <= now_) {
    Timer& timer = **std::ranges::find(timers_, next_due_, &Timer::due_);
    timer.set_to(never);
    timer.fire_();
  }
}

void Clock::find_next_due() {
  next_due_ = never;
  for (const Timer* timer : timers_) next_due_ = std::min(next_due_, timer->due_);
}

Timer::Timer(Clock& clock, std::function<void()> fire) : clock_(clock), fire_(std::move(fire)) {
  clock_.timers_.push_back(this);
}

Timer::~Timer() {
  std::erase(clock_.timers_, this);
  clock_.find_next_due();
}

void Timer::set_to(Cycles time) {
  due_ = time;
  clock_.find_next_due();
}

}  // namespace vaquita::console
