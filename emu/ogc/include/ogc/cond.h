/* Condition variables. */
#pragma once

#include <ogc/mutex.h>
#include <time.h>

#define LWP_COND_NULL 0xffffffff

typedef u32 cond_t;
struct timespec;

VAQUITA_C_BEGIN

s32 LWP_CondInit(cond_t* condition);
s32 LWP_CondDestroy(cond_t condition);
s32 LWP_CondSignal(cond_t condition);
s32 LWP_CondBroadcast(cond_t condition);
s32 LWP_CondWait(cond_t condition, mutex_t mutex);
s32 LWP_CondTimedWait(cond_t condition, mutex_t mutex, const struct timespec* patience);

VAQUITA_C_END
