/* Threads. They take turns, changing over only inside library calls. */
#pragma once

#include <gctypes.h>

/* Results, priorities and null handles. */
#define LWP_CLOSED (-1)
#define LWP_SUCCESSFUL 0
#define LWP_ALREADY_SUSPENDED 1
#define LWP_NOT_SUSPENDED 2
#define LWP_PRIO_IDLE 0
#define LWP_PRIO_HIGHEST 127
#define LWP_THREAD_NULL 0xffffffff
#define LWP_TQUEUE_NULL 0xffffffff

typedef u32 lwp_t;
typedef u32 lwpq_t;

VAQUITA_C_BEGIN

s32 LWP_CreateThread(lwp_t* thread, void* (*entry)(void*), void* argument, void* stack,
                     u32 stack_size, u8 priority);
s32 LWP_JoinThread(lwp_t thread, void** result);
s32 LWP_SuspendThread(lwp_t thread);
s32 LWP_ResumeThread(lwp_t thread);
BOOL LWP_ThreadIsSuspended(lwp_t thread);
lwp_t LWP_GetSelf(void);
void LWP_SetThreadPriority(lwp_t thread, u32 priority);
void LWP_YieldThread(void);
s32 LWP_InitQueue(lwpq_t* queue);
void LWP_CloseQueue(lwpq_t queue);
void LWP_ThreadSignal(lwpq_t queue);
void LWP_ThreadBroadcast(lwpq_t queue);
s32 LWP_ThreadSleep(lwpq_t queue);

VAQUITA_C_END
