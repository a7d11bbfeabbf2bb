#include "ogc/runtime/scheduler.hpp"

#include <bit>
#include <optional>
#include <utility>
#include <vaquita/base/error.hpp>

namespace vaquita::ogc {

void Scheduler::spend(Ticks ticks) {
  const Ticks end = now_ + ticks;
  while (!in_retrace_ && next_retrace_ <= end) {
    now_ = last_retrace_ = std::max(now_, next_retrace_);
    in_retrace_ = true;
    next_retrace_ += retrace_();
    in_retrace_ = false;
  }
  now_ = std::max(now_, end);
}

bool Scheduler::wait(const Condition& ready, Ticks deadline) {
  if (ready()) return true;
  if (in_retrace_) throw Error("a retrace callback waits, which would hang a console");
  Thread& self = threads_[current_];
  self.ready = ready;
  self.deadline = deadline;
  switch_thread();
  self.ready = {};
  self.deadline = forever;
  return ready();
}

void Scheduler::sleep(Ticks ticks) {
  if (in_retrace_) return spend(ticks);
  wait([] { return false; }, now_ + std::max<Ticks>(ticks, 1));
}

void Scheduler::yield() {
  if (!in_retrace_) switch_thread();
}

bool Scheduler::can_run(const Thread& thread) const {
  if (thread.suspended || thread.finished) return false;
  return !thread.ready || now_ >= thread.deadline || thread.ready();
}

void Scheduler::switch_thread() {
  std::optional<u32> next;
  while (!next) {
    Ticks next_event = next_retrace_;
    for (u32 step = 1; step <= threads_.size(); ++step) {
      const auto number = static_cast<u32>((current_ + step) % threads_.size());
      const Thread& thread = threads_[number];
      if (thread.deadline > now_) next_event = std::min(next_event, thread.deadline);
      if (can_run(thread) && (!next || thread.priority > threads_[*next].priority)) next = number;
    }
    if (!next) spend(next_event - std::min(now_, next_event));
  }
  const u32 previous = std::exchange(current_, *next);
  if (previous != current_) threads_[previous].fiber.switch_to(threads_[current_].fiber);
}

u32 Scheduler::start(std::function<void*()> body, u32 priority) {
  // A thread cannot free the stack that it runs on, so that is left until the next one starts.
  for (Thread& thread : threads_) {
    if (thread.finished) thread.fiber.free_stack();
  }
  Thread& thread = threads_.emplace_back();
  thread.priority = priority;
  thread.fiber.start([this, &thread, body = std::move(body)] {
    thread.result = body();
    thread.finished = true;
    switch_thread();
  });
  return static_cast<u32>(threads_.size() - 1);
}

}  // namespace vaquita::ogc
