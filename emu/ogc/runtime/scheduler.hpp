// The virtual clock, and the program's threads.
//
// Threads take turns on one host thread, and change over only when one of them waits. Time passes
// only when all of them do, or in fixed small steps, so a run does not depend on the host's speed.
#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <vaquita/base/types.hpp>

#include "ogc/linux/fiber.hpp"

namespace vaquita::ogc {

/// Of the Wii's time base.
using Ticks = u64;
inline constexpr Ticks ticks_per_second = 60'750'000;
inline constexpr Ticks forever = UINT64_MAX;

class Scheduler {
 public:
  using Condition = std::function<bool()>;

  struct Thread {
    u32 priority = 64;
    bool suspended = false;
    bool finished = false;
    void* result = nullptr;
    Condition ready{};  ///< Empty unless it is waiting.
    Ticks deadline = forever;
    Fiber fiber{};
  };

  /// `retrace` is called whenever the clock reaches one, and says how long it is to the next.
  explicit Scheduler(std::function<Ticks()> retrace) : retrace_(std::move(retrace)) {}

  Ticks now() const { return now_; }
  Ticks last_retrace() const { return last_retrace_; }
  bool in_retrace() const { return in_retrace_; }
  /// For a program that is ended from a retrace, whose exit handlers may wait for further ones.
  void leave_retrace() { in_retrace_ = false; }
  /// Lets time pass without giving way to another thread.
  void spend(Ticks ticks);
  /// For calls that a program may repeat until something changes: each takes a microsecond.
  void poll() { spend(ticks_per_second / 1'000'000); }

  /// Gives way until `ready` holds or the clock reaches `deadline`; says whether `ready` does.
  bool wait(const Condition& ready, Ticks deadline = forever);
  void sleep(Ticks ticks);
  /// Gives way to the threads of the same or a higher priority that can run.
  void yield();

  u32 start(std::function<void*()> body, u32 priority);
  u32 current() const { return current_; }
  /// Null if there is no such thread.
  Thread* thread(u32 number) { return number < threads_.size() ? &threads_[number] : nullptr; }

 private:
  bool can_run(const Thread& thread) const;
  void switch_thread();

  std::function<Ticks()> retrace_;
  Ticks now_ = 0;
  Ticks last_retrace_ = 0;
  Ticks next_retrace_ = ticks_per_second / 60;
  bool in_retrace_ = false;
  std::deque<Thread> threads_ = std::deque<Thread>(1);
  u32 current_ = 0;
};

}  // namespace vaquita::ogc
