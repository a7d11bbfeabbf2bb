/* Starting GX, its FIFOs, and synchronisation. */
#pragma once

#include <ogc/gx/common.h>
#include <ogc/lwp.h>

/* Sizes, in bytes. */
#define GX_FIFO_MINSIZE (64 * 1024)
#define GX_FIFO_HIWATERMARK (16 * 1024)
#define GX_FIFO_OBJSIZE 128

/* The settings of GX_SetMisc. */
#define GX_MT_NULL 0
#define GX_MT_XF_FLUSH 1
#define GX_MT_DL_SAVE_CTX 2
#define GX_XF_FLUSH_NONE 0
#define GX_XF_FLUSH_SAFE 1

typedef struct {
  u8* base;
  u32 size, read_offset, write_offset, count, high_mark, low_mark;
  bool wrapped;
  u8 unused[GX_FIFO_OBJSIZE - sizeof(u8*) - 6 * sizeof(u32) - sizeof(bool)];
} GXFifoObj;

typedef void (*GXBreakPtCallback)(void);
typedef void (*GXDrawDoneCallback)(void);
typedef void (*GXDrawSyncCallback)(u16 token);

VAQUITA_C_BEGIN

GXFifoObj* GX_Init(void* fifo, u32 size);
GXFifoObj* vaquita_init_gx(bool is_gamecube, void* fifo, u32 size);

void GX_InitFifoBase(GXFifoObj* fifo, void* base, u32 size);
void GX_InitFifoLimits(GXFifoObj* fifo, u32 high_mark, u32 low_mark);
void GX_InitFifoPtrs(GXFifoObj* fifo, void* read, void* write);
void GX_GetFifoPtrs(const GXFifoObj* fifo, void** read, void** write);
void* GX_GetFifoBase(const GXFifoObj* fifo);
u32 GX_GetFifoSize(const GXFifoObj* fifo);
u8 GX_GetFifoWrap(const GXFifoObj* fifo);
u32 GX_GetFifoCount(const GXFifoObj* fifo);
void GX_SetCPUFifo(const GXFifoObj* fifo);
void GX_SetGPFifo(const GXFifoObj* fifo);
void GX_GetCPUFifo(GXFifoObj* fifo);
void GX_GetGPFifo(GXFifoObj* fifo);
u32 GX_GetOverflowCount(void);
u32 GX_ResetOverflowCount(void);
lwp_t GX_GetCurrentGXThread(void);
lwp_t GX_SetCurrentGXThread(void);
void GX_GetGPStatus(u8* over_high_mark, u8* under_low_mark, u8* read_idle, u8* command_idle,
                    u8* at_breakpoint);
GXBreakPtCallback GX_SetBreakPtCallback(GXBreakPtCallback callback);
void GX_EnableBreakPt(void* place);
void GX_DisableBreakPt(void);
void GX_SetMisc(u32 setting, u32 value);
void GX_Flush(void);
void GX_AbortFrame(void);
void GX_SetDrawDone(void);
void GX_WaitDrawDone(void);
void GX_DrawDone(void);
GXDrawDoneCallback GX_SetDrawDoneCallback(GXDrawDoneCallback callback);
void GX_SetDrawSync(u16 token);
u16 GX_GetDrawSync(void);
GXDrawSyncCallback GX_SetDrawSyncCallback(GXDrawSyncCallback callback);

VAQUITA_C_END

#ifndef VAQUITA_NO_CALL_SITES
/* libogc is built once for each console, and this is how the one library here learns which. */
#ifdef HW_DOL
#define GX_Init(...) (VAQUITA_HERE, vaquita_init_gx(true, __VA_ARGS__))
#else
#define GX_Init(...) (VAQUITA_HERE, GX_Init(__VA_ARGS__))
#endif
#define GX_Flush(...) (VAQUITA_HERE, GX_Flush(__VA_ARGS__))
#define GX_DrawDone(...) (VAQUITA_HERE, GX_DrawDone(__VA_ARGS__))
#define GX_InitFifoBase(...) (VAQUITA_HERE, GX_InitFifoBase(__VA_ARGS__))
#define GX_InitFifoPtrs(...) (VAQUITA_HERE, GX_InitFifoPtrs(__VA_ARGS__))
#define GX_WaitDrawDone(...) (VAQUITA_HERE, GX_WaitDrawDone(__VA_ARGS__))
#endif
