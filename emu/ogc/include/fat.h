/* There is no card: mounting fails, and says so. */
#pragma once

#include <gctypes.h>

VAQUITA_C_BEGIN

bool fatInitDefault(void);
bool fatInit(u32 cache_pages, bool set_default);
void fatUnmount(const char* name);

VAQUITA_C_END
