#include "ogc/runtime/scheduler.hpp"

#include <algorithm>
#include <vaquita/base/error.hpp>

namespace vaquita::ogc {

Scheduler::Scheduler(std::function<Ticks()> retrace) {
  Timer& timer = add_timer([this, retrace = std::move(retrace)](Ticks due) {
    last_retrace_ = now_;
    // An exit handler may wait from within this one, and then needs a retrace to come.
    timers_.front().due = due + ticks_per_second / 60;
    timers_.front().due = due + retrace();
  });
  timer.due = ticks_per_second / 60;
}

Scheduler::Timer& Scheduler::add_timer(std::function<void(Ticks)> handler) {
  return timers_.emplace_back(Timer{std::move(handler)});
}

Scheduler::Timer& Scheduler::next_timer() {
  return *std::ranges::min_element(timers_, {}, &Timer::due);
}

/// When the next interrupt comes, or the next thread stops waiting for the clock.
Ticks Scheduler::next_event() {
  Ticks next = std::max(next_timer().due, now_);
  for (const u32 number : with_stacks_) {
    const Ticks deadline = threads_[number].deadline;
    if (deadline > now_) next = std::min(next, deadline);
  }
  return next;
}

void Scheduler::run_clock_to(Ticks end) {
  for (Timer* timer = &next_timer(); timer->due <= end; timer = &next_timer()) {
    now_ = std::max(now_, timer->due);
    interrupting_ = timer;
    timer->handler(std::exchange(timer->due, forever));
    interrupting_ = nullptr;
  }
  now_ = std::max(now_, end);
}

bool Scheduler::take_interrupts(bool takes) {
  if (in_interrupt()) return false;
  const bool took = std::exchange(threads_[current_].takes_interrupts, takes);
  if (takes && !took) spend(0);
  return took;
}

void Scheduler::spend(Ticks ticks) {
  if (in_interrupt() || !threads_[current_].takes_interrupts) {
    now_ += ticks;
    return;
  }
  run_clock_to(now_ + ticks);
  reschedule();
}

void Scheduler::spin() {
  if (in_interrupt() || !threads_[current_].takes_interrupts)
    throw Error("the program has hung: it is in a loop that waits, with interrupts off");
  idled_ = true;
  spend(next_event() - now_);
}

bool Scheduler::wait(const Condition& ready, Ticks deadline) {
  if (ready()) return true;
  if (in_interrupt())
    throw Error(
        "a callback of the retrace, an alarm or the sound waits, which would hang a console");
  Thread& self = threads_[current_];
  self.ready = ready;
  self.deadline = deadline;
  switch_thread();
  self.ready = {};
  self.deadline = forever;
  return ready();
}

void Scheduler::sleep(Ticks ticks) {
  if (in_interrupt()) return spend(ticks);
  wait([] { return false; }, now_ + std::max<Ticks>(ticks, 1));
}

void Scheduler::yield() {
  if (!in_interrupt()) switch_thread(current_ + 1);
}

void Scheduler::reschedule() {
  if (in_interrupt()) return;
  const Thread& self = threads_[current_];
  const auto outranks = [&](u32 number) {
    return threads_[number].priority > self.priority && can_run(threads_[number]);
  };
  if (self.suspensions > 0 || std::ranges::any_of(with_stacks_, outranks)) switch_thread();
}

bool Scheduler::can_run(const Thread& thread) const {
  if (thread.suspensions > 0 || thread.finished) return false;
  return !thread.ready || now_ >= thread.deadline || thread.ready();
}

/// Among equals, the choice goes round from the thread numbered `first`.
std::optional<u32> Scheduler::most_urgent(u32 first) const {
  const auto rank = [&](u32 number) {
    return std::pair(threads_[number].priority, number >= first);
  };
  std::optional<u32> best;
  for (const u32 number : with_stacks_) {
    if (can_run(threads_[number]) && (!best || rank(number) > rank(*best))) best = number;
  }
  return best;
}

void Scheduler::switch_thread(u32 first) {
  std::optional<u32> next = most_urgent(first);
  while (!next) {
    idled_ = true;
    run_clock_to(next_event());
    next = most_urgent(first);
  }
  const u32 previous = std::exchange(current_, *next);
  if (previous != current_) threads_[previous].fiber.switch_to(threads_[current_].fiber);
}

u32 Scheduler::start(std::function<void*()> body, u32 priority) {
  // A thread cannot free the stack that it runs on, so that is left until the next one starts.
  std::erase_if(with_stacks_, [this](u32 number) {
    const bool is_over = threads_[number].finished && number != current_;
    if (is_over) threads_[number].fiber.free_stack();
    return is_over;
  });
  with_stacks_.push_back(static_cast<u32>(threads_.size()));
  Thread& thread = threads_.emplace_back();
  thread.priority = priority;
  thread.fiber.start([this, &thread, body = std::move(body)] {
    thread.result = body();
    thread.finished = true;
    switch_thread();
  });
  return with_stacks_.back();
}

}  // namespace vaquita::ogc
