/* Semaphores. */
#pragma once

#include <gctypes.h>

/* A desktop has another sem_t. The headers that use it come first, and then the name is libogc's.
 */
#include <semaphore.h>
#if defined(__cplusplus) && __cplusplus > 201703L
extern "C++" {
#include <semaphore>
}
#endif
#define sem_t u32

#define LWP_SEM_NULL 0xffffffff

VAQUITA_C_BEGIN

s32 LWP_SemInit(sem_t* semaphore, u32 start, u32 maximum);
s32 LWP_SemDestroy(sem_t semaphore);
s32 LWP_SemWait(sem_t semaphore);
s32 LWP_SemPost(sem_t semaphore);
s32 LWP_SemGetValue(sem_t semaphore, u32* value);

VAQUITA_C_END
