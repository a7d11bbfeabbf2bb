/* Mutexes. */
#pragma once

#include <gctypes.h>

#define LWP_MUTEX_NULL 0xffffffff

typedef u32 mutex_t;

VAQUITA_C_BEGIN

s32 LWP_MutexInit(mutex_t* mutex, bool recursive);
s32 LWP_MutexDestroy(mutex_t mutex);
s32 LWP_MutexTryLock(mutex_t mutex);
s32 LWP_MutexLock(mutex_t mutex);
s32 LWP_MutexUnlock(mutex_t mutex);

VAQUITA_C_END
