// Alarms, which call back when the virtual clock reaches them.
#include <ogc/lwp_watchdog.h>

#include "ogc/libogc/handles.hpp"
#include "ogc/runtime/runtime.hpp"

namespace vaquita::ogc {
namespace {

struct Alarm {
  Ticks period = 0;  ///< 0 for one that rings once.
  alarmcallback callback = nullptr;
  void* argument = nullptr;
};

class Alarms {
 public:
  s32 create(syswd_t* handle) {
    alarms_.create(handle);
    if (*handle > timers_.size())
      timers_.push_back(&scheduler().add_timer(std::bind_front(&Alarms::ring, this, *handle)));
    return 0;
  }

  s32 set(syswd_t handle, Ticks due, const Alarm& alarm) {
    if (!alarms_.find(handle)) return -1;
    *alarms_.find(handle) = alarm;
    timers_[handle - 1]->due = due;
    return 0;
  }

  s32 remove(syswd_t handle) {
    return set(handle, forever, {}) == 0 ? alarms_.destroy(handle) : -1;
  }

 private:
  void ring(syswd_t handle, Ticks due) {
    const Alarm alarm = *alarms_.find(handle);
    if (alarm.period != 0) timers_[handle - 1]->due = due + alarm.period;
    if (alarm.callback) alarm.callback(handle, alarm.argument);
  }

  Handles<Alarm> alarms_;
  std::vector<Scheduler::Timer*> timers_;  ///< One for each handle.
};

Alarms& alarms() { return runtime().state<Alarms>(); }

/// It is never now, so that time passes while an alarm keeps setting itself.
Ticks time_after(const timespec* delay) {
  return scheduler().now() + std::max<Ticks>(timespec_to_ticks(delay), 1);
}

}  // namespace

extern "C" {

s32 SYS_CreateAlarm(syswd_t* alarm) { return alarms().create(alarm); }
s32 SYS_RemoveAlarm(syswd_t alarm) { return alarms().remove(alarm); }
s32 SYS_CancelAlarm(syswd_t alarm) { return alarms().set(alarm, forever, {}); }

s32 SYS_SetAlarm(syswd_t alarm, const timespec* delay, alarmcallback callback, void* argument) {
  return alarms().set(alarm, time_after(delay), {0, callback, argument});
}

s32 SYS_SetPeriodicAlarm(syswd_t alarm, const timespec* delay, const timespec* period,
                         alarmcallback callback, void* argument) {
  return alarms().set(alarm, time_after(delay), {timespec_to_ticks(period), callback, argument});
}

}  // extern "C"
}  // namespace vaquita::ogc
