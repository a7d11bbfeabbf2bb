// The console's time, and the things that happen at set moments of it.
#pragma once

#include <functional>
#include <vaquita/base/types.hpp>
#include <vector>

namespace vaquita::console {

/// Clocks of the CPU's core, since the console was switched on.
using Cycles = u64;
inline constexpr Cycles never = UINT64_MAX;

class Timer;

class Clock {
 public:
  explicit Clock(Console console) : hz_(console == Console::wii ? 729'000'000 : 486'000'000) {}

  Cycles hz() const { return hz_; }
  Cycles now() const { return now_; }
  /// When the earliest timer is due. The CPU runs no further than this before it calls
  /// run_due_timers.
  Cycles next_due() const { return next_due_; }

  /// Only the CPU moves the time on. It does so before anything else can look at it.
  void advance_to(Cycles time) { now_ = time; }
  /// Fires the timers that are due, earliest first.
  void run_due_timers();

 private:
  friend Timer;

  void find_next_due();

  Cycles hz_;
  Cycles now_ = 0;
  Cycles next_due_ = never;
  std::vector<Timer*> timers_;
};

/// Calls a function once, at the time that it is set to. It must not outlive its clock.
class Timer {
 public:
  Timer(Clock& clock, std::function<void()> fire);
  Timer(const Timer&) = delete;
  Timer& operator=(const Timer&) = delete;
  ~Timer();

  /// Replaces any earlier setting. `never` stops the timer.
  void set_to(Cycles time);
  void set_after(Cycles delay) { set_to(clock_.now() + delay); }
  bool is_set() const { return due_ != never; }

 private:
  friend Clock;

  Clock& clock_;
  std::function<void()> fire_;
  Cycles due_ = never;
};

}  // namespace vaquita::console
