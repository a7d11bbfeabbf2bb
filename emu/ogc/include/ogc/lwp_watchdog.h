/* The time base. It is virtual, and runs at a Wii's rate. */
#pragma once

#include <ogcsys.h>
#include <time.h>

#define secs_to_ticks(time) ((u64)(time)*TB_TIMER_CLOCK * 1000)
#define millisecs_to_ticks(time) ((u64)(time)*TB_TIMER_CLOCK)
#define microsecs_to_ticks(time) ((u64)(time)*TB_TIMER_CLOCK / 1000)
#define nanosecs_to_ticks(time) ((u64)(time) * (TB_TIMER_CLOCK / 250) / 4000)

#define ticks_to_secs(ticks) ((u64)(ticks) / secs_to_ticks(1))
#define ticks_to_millisecs(ticks) ((u64)(ticks) / TB_TIMER_CLOCK)
#define ticks_to_microsecs(ticks) ((u64)(ticks)*4 / (TB_TIMER_CLOCK / 250))
#define ticks_to_nanosecs(ticks) ((u64)(ticks)*4000 / (TB_TIMER_CLOCK / 250))
#define ticks_to_cycles(ticks) ((u64)(ticks) * (TB_CORE_CLOCK / secs_to_ticks(1)))

/* What is left over after whole seconds. */
#define tick_microsecs(ticks) ticks_to_microsecs((ticks) % secs_to_ticks(1))
#define tick_nanosecs(ticks) ticks_to_nanosecs((ticks) % secs_to_ticks(1))

#define diff_ticks(start, end) ((u64)(end) - (u64)(start))

struct timespec;

VAQUITA_C_BEGIN

u64 gettime(void);
void settime(u64 ticks);
u32 gettick(void);
u64 timespec_to_ticks(const struct timespec* time);
u32 diff_sec(u64 start, u64 end);
u32 diff_msec(u64 start, u64 end);
u32 diff_usec(u64 start, u64 end);
u32 diff_nsec(u64 start, u64 end);

VAQUITA_C_END
