// The time base, and the C library's clocks, which the linker redirects to it.
#include <ogc/lwp_watchdog.h>
#include <sys/time.h>

#include "ogc/runtime/runtime.hpp"

namespace vaquita::ogc {
namespace {

static_assert(ticks_per_second == TB_TIMER_CLOCK * 1000);

timespec date_now() {
  Runtime& console = runtime();
  console.scheduler.poll();
  const Ticks now = console.scheduler.now();
  return {static_cast<time_t>(console.start_date + ticks_to_secs(now)),
          static_cast<long>(tick_nanosecs(now))};
}

int sleep_for(Ticks ticks) {
  runtime().scheduler.sleep(ticks);
  return 0;
}

}  // namespace

extern "C" {

u64 gettime() {
  runtime().scheduler.poll();
  return runtime().scheduler.now() + runtime().time_base_offset;
}

void settime(u64 ticks) { runtime().time_base_offset = ticks - runtime().scheduler.now(); }

u32 gettick() { return static_cast<u32>(gettime()); }

u64 SYS_Time() {
  constexpr u64 start_of_2000 = 946'684'800;
  return secs_to_ticks(runtime().start_date - start_of_2000) + gettime();
}

u64 timespec_to_ticks(const timespec* time) {
  return secs_to_ticks(time->tv_sec) + nanosecs_to_ticks(time->tv_nsec);
}

u32 diff_sec(u64 start, u64 end) { return static_cast<u32>(ticks_to_secs(end - start)); }
u32 diff_msec(u64 start, u64 end) { return static_cast<u32>(ticks_to_millisecs(end - start)); }
u32 diff_usec(u64 start, u64 end) { return static_cast<u32>(ticks_to_microsecs(end - start)); }
u32 diff_nsec(u64 start, u64 end) { return static_cast<u32>(ticks_to_nanosecs(end - start)); }

// NOLINTBEGIN(bugprone-reserved-identifier): these are the names that the linker's --wrap wants.
time_t __wrap_time(time_t* result) {
  const time_t now = date_now().tv_sec;
  if (result) *result = now;
  return now;
}

int __wrap_gettimeofday(timeval* result, void* /*zone*/) {
  const timespec now = date_now();
  *result = {now.tv_sec, now.tv_nsec / 1000};
  return 0;
}

int __real_clock_gettime(clockid_t clock, timespec* result);
int __wrap_clock_gettime(clockid_t clock, timespec* result) {
  // With a static C++ library, the GPU's worker threads come here too.
  if (!on_main_thread()) return __real_clock_gettime(clock, result);
  *result = date_now();
  return 0;
}

clock_t __wrap_clock() { return static_cast<clock_t>(ticks_to_microsecs(gettime())); }

unsigned __wrap_sleep(unsigned seconds) { return sleep_for(secs_to_ticks(seconds)); }
int __wrap_usleep(useconds_t microseconds) { return sleep_for(microsecs_to_ticks(microseconds)); }
int __wrap_nanosleep(const timespec* time, timespec* /*left*/) {
  return sleep_for(timespec_to_ticks(time));
}
// NOLINTEND(bugprone-reserved-identifier)

}  // extern "C"
}  // namespace vaquita::ogc
