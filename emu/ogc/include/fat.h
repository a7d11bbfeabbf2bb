/* The file system of the SD card. There is no card, so mounting fails and prints a notice. */
#pragma once

#include <gctypes.h>

VAQUITA_C_BEGIN

bool fatInitDefault(void);
bool fatInit(u32 cache_pages, bool set_default);
void fatUnmount(const char* name);

VAQUITA_C_END
