// The virtual clock, its interrupts, and the program's threads.
//
// Threads take turns on one host thread. As on a console, the one that runs is the first of the
// highest priority that can, but they change over only inside library calls. Time passes only when
// all of them wait, or in fixed small steps, so a run does not depend on the host's speed.
#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <utility>
#include <vaquita/base/types.hpp>
#include <vector>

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
    u32 suspensions = 0;
    bool takes_interrupts = true;
    bool finished = false;
    void* result = nullptr;
    Condition ready{};  ///< Empty unless it is waiting.
    Ticks deadline = forever;
    Fiber fiber{};
  };

  /// An interrupt that comes when the clock reaches `due`. The handler is told that time, and may
  /// set a new one.
  struct Timer {
    std::function<void(Ticks)> handler;
    Ticks due = forever;
  };

  /// `retrace` is called whenever the clock reaches one, and says how long it is to the next.
  explicit Scheduler(std::function<Ticks()> retrace);
  Scheduler(const Scheduler&) = delete;
  Scheduler& operator=(const Scheduler&) = delete;

  Ticks now() const { return now_; }
  Ticks last_retrace() const { return last_retrace_; }
  /// It lasts as long as the scheduler.
  Timer& add_timer(std::function<void(Ticks)> handler);

  bool in_interrupt() const { return interrupting_ != nullptr; }
  bool in_retrace() const { return interrupting_ == &timers_.front(); }
  /// For a program that is ended from a retrace, whose exit handlers may wait for further ones.
  void leave_retrace() { interrupting_ = nullptr; }
  /// Says whether the running thread took interrupts before.
  bool take_interrupts(bool takes);

  /// Lets time pass while the running thread works.
  void spend(Ticks ticks);
  /// For calls that a program may repeat until something changes: each takes a microsecond.
  void poll() { spend(ticks_per_second / 1'000'000); }
  /// The running thread is in a loop that only an interrupt or another thread can end.
  void spin();
  /// Whether all the threads have waited at once since the last time that this was asked.
  bool has_idled() { return std::exchange(idled_, false); }

  /// Gives way until `ready` holds or the clock reaches `deadline`; says whether `ready` does.
  bool wait(const Condition& ready, Ticks deadline = forever);
  void sleep(Ticks ticks);
  /// Gives way to the threads of the same or a higher priority that can run.
  void yield();
  /// Gives way if the running thread is suspended, or if one of a higher priority can run. Call it
  /// after anything that may have woken a thread.
  void reschedule();

  u32 start(std::function<void*()> body, u32 priority);
  u32 current() const { return current_; }
  /// Null if there is no such thread.
  Thread* thread(u32 number) { return number < threads_.size() ? &threads_[number] : nullptr; }

 private:
  Timer& next_timer();
  Ticks next_event();
  void run_clock_to(Ticks end);
  bool can_run(const Thread& thread) const;
  std::optional<u32> most_urgent(u32 first) const;
  void switch_thread(u32 first = 0);

  Ticks now_ = 0;
  Ticks last_retrace_ = 0;
  std::deque<Timer> timers_;  ///< The retrace's comes first.
  const Timer* interrupting_ = nullptr;
  bool idled_ = false;
  std::deque<Thread> threads_ = std::deque<Thread>(1);
  std::vector<u32> with_stacks_{0};  ///< The threads that may still run, in order.
  u32 current_ = 0;
};

}  // namespace vaquita::ogc
