/* The text console. Its text goes to standard output, and not into the picture. */
#pragma once

#include <ogc/gx_struct.h>

VAQUITA_C_BEGIN

void CON_Init(void* framebuffer, int x, int y, int width, int height, int stride);
s32 CON_InitEx(const GXRModeObj* mode, s32 x, s32 y, s32 width, s32 height);
void CON_GetMetrics(int* columns, int* rows);
void CON_EnableGecko(int channel, int safe);

VAQUITA_C_END

#define console_init CON_Init
#define SYS_ConsoleInit CON_InitEx

/* The console's C library also has these, which leave out floating point. */
#define iprintf printf
#define fiprintf fprintf
#define siprintf sprintf
#define sniprintf snprintf
