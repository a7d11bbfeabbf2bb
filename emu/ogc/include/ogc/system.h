/* The system, and addresses. */
#pragma once

#include <gcutil.h>
#include <ogc/gx_struct.h>
#include <stdarg.h>
#include <time.h>
#include <vaquita_homebrew.h>

/* The kinds of SYS_ResetSystem. */
#define SYS_RESTART 0
#define SYS_HOTRESET 1
#define SYS_SHUTDOWN 2
#define SYS_RETURNTOMENU 3
#define SYS_POWEROFF 4
#define SYS_POWEROFF_STANDBY 5
#define SYS_POWEROFF_IDLE 6

/* A desktop has no cached and uncached views of memory. A physical address is a number that
   only GX and these macros understand. It can be added to, within the buffer that it came from. */
#define MEM_K0_TO_K1(pointer) vaquita_uncached((const volatile void*)(pointer))
#define MEM_K1_TO_K0(pointer) ((void*)(pointer))
#define MEM_VIRTUAL_TO_PHYSICAL(pointer) vaquita_to_physical((const volatile void*)(pointer))
#define MEM_K0_TO_PHYSICAL(pointer) ((void*)(uintptr_t)MEM_VIRTUAL_TO_PHYSICAL(pointer))
#define MEM_K1_TO_PHYSICAL(pointer) MEM_K0_TO_PHYSICAL(pointer)
#define MEM_PHYSICAL_TO_K0(address) vaquita_from_physical((uintptr_t)(address))
#define MEM_PHYSICAL_TO_K1(address) MEM_K0_TO_K1(MEM_PHYSICAL_TO_K0(address))

/* The boot ROM's font is declared so that libraries build, but SYS_InitFont always fails. */
#define SYS_FONTSIZE_ANSI (288 + 131072)
#define SYS_FONTSIZE_SJIS (3840 + 1179648)

typedef struct {
  u16 font_type, first_char, last_char, inval_char, asc, desc, width, leading;
  u16 cell_width, cell_height;
  u32 sheet_size;
  u16 sheet_format, sheet_column, sheet_row, sheet_width, sheet_height, width_table;
  u32 sheet_image, sheet_fullsize;
  u8 c0, c1, c2, c3;
} sys_fontheader;

#define SYS_WD_NULL 0xffffffff
typedef u32 syswd_t; /* An alarm. */
struct timespec;

typedef void (*alarmcallback)(syswd_t alarm, void* argument);
typedef void (*resetcallback)(u32 interrupt, void* context);
typedef void (*powercallback)(void); /* Called when the window is closed. */

VAQUITA_C_BEGIN

void SYS_Init(void);
bool SYS_MainLoop(void);
void SYS_ResetSystem(s32 kind, u32 code, s32 force_menu);
powercallback SYS_SetPowerCallback(powercallback callback);
resetcallback SYS_SetResetCallback(resetcallback callback);
u32 SYS_ResetButtonDown(void);
void SYS_STDIO_Report(bool use_stdout);
void SYS_Report(const char* format, ...);
void kprintf(const char* format, ...);
u32 SYS_GetFontEncoding(void);
u32 SYS_InitFont(sys_fontheader* font);
void SYS_GetFontTexture(s32 character, void** image, s32* x, s32* y, s32* width);

void* SYS_AllocateFramebuffer(const GXRModeObj* mode);

u64 SYS_Time(void);
s32 SYS_CreateAlarm(syswd_t* alarm);
s32 SYS_RemoveAlarm(syswd_t alarm);
s32 SYS_SetAlarm(syswd_t alarm, const struct timespec* delay, alarmcallback callback,
                 void* argument);
s32 SYS_SetPeriodicAlarm(syswd_t alarm, const struct timespec* delay, const struct timespec* period,
                         alarmcallback callback, void* argument);
s32 SYS_CancelAlarm(syswd_t alarm);

VAQUITA_C_END
