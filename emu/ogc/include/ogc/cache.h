/* The CPU's caches. On a desktop the GPU sees memory without any flush. The calls are still
   tracked, so that a flush which a console would need can be reported as missing. */
#pragma once

#include <gctypes.h>

VAQUITA_C_BEGIN

void DCFlushRange(const void* start, u32 size);
void DCInvalidateRange(const void* start, u32 size);
void DCZeroRange(void* start, u32 size);

VAQUITA_C_END

#define DCFlushRangeNoSync DCFlushRange
#define DCStoreRange DCFlushRange
#define DCStoreRangeNoSync DCFlushRange
#define DCTouchRange DCInvalidateRange
#define ICInvalidateRange DCInvalidateRange
