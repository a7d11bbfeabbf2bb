/* The CPU's caches. The GPU sees host memory without them; flushes are noted to find missing ones.
 */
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
