/* The CPU's caches. On a desktop the GPU and the CPU see each other's writes without these calls.
   They are still followed, so that one which a console would need can be reported as missing. */
#pragma once

#include <gctypes.h>

VAQUITA_C_BEGIN

void DCFlushRange(const void* start, u32 size);
void DCStoreRange(const void* start, u32 size);
void DCInvalidateRange(const void* start, u32 size);
void DCZeroRange(void* start, u32 size);
void DCTouchRange(const void* start, u32 size);
void ICInvalidateRange(const void* start, u32 size);

VAQUITA_C_END

#define DCFlushRangeNoSync DCFlushRange
#define DCStoreRangeNoSync DCStoreRange
