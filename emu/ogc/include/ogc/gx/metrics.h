/* Performance counters. */
#pragma once

#include <ogc/gx/common.h>

/* The first metric: geometry and the rasteriser. */
#define GX_PERF0_VERTICES 0
#define GX_PERF0_CLIP_VTX 1
#define GX_PERF0_CLIP_CLKS 2
#define GX_PERF0_XF_WAIT_IN 3
#define GX_PERF0_XF_WAIT_OUT 4
#define GX_PERF0_XF_XFRM_CLKS 5
#define GX_PERF0_XF_LIT_CLKS 6
#define GX_PERF0_XF_BOT_CLKS 7
#define GX_PERF0_XF_REGLD_CLKS 8
#define GX_PERF0_XF_REGRD_CLKS 9
#define GX_PERF0_CLIP_RATIO 10
#define GX_PERF0_TRIANGLES 11
#define GX_PERF0_TRIANGLES_CULLED 12
#define GX_PERF0_TRIANGLES_PASSED 13
#define GX_PERF0_TRIANGLES_SCISSORED 14
#define GX_PERF0_TRIANGLES_0TEX 15
#define GX_PERF0_TRIANGLES_1TEX 16
#define GX_PERF0_TRIANGLES_2TEX 17
#define GX_PERF0_TRIANGLES_3TEX 18
#define GX_PERF0_TRIANGLES_4TEX 19
#define GX_PERF0_TRIANGLES_5TEX 20
#define GX_PERF0_TRIANGLES_6TEX 21
#define GX_PERF0_TRIANGLES_7TEX 22
#define GX_PERF0_TRIANGLES_8TEX 23
#define GX_PERF0_TRIANGLES_0CLR 24
#define GX_PERF0_TRIANGLES_1CLR 25
#define GX_PERF0_TRIANGLES_2CLR 26
#define GX_PERF0_QUAD_0CVG 27
#define GX_PERF0_QUAD_NON0CVG 28
#define GX_PERF0_QUAD_1CVG 29
#define GX_PERF0_QUAD_2CVG 30
#define GX_PERF0_QUAD_3CVG 31
#define GX_PERF0_QUAD_4CVG 32
#define GX_PERF0_AVG_QUAD_CNT 33
#define GX_PERF0_CLOCKS 34
#define GX_PERF0_NONE 35

/* The second: textures and the command processor. */
#define GX_PERF1_TEXELS 0
#define GX_PERF1_TX_IDLE 1
#define GX_PERF1_TX_REGS 2
#define GX_PERF1_TX_MEMSTALL 3
#define GX_PERF1_TC_CHECK1_2 4
#define GX_PERF1_TC_CHECK3_4 5
#define GX_PERF1_TC_CHECK5_6 6
#define GX_PERF1_TC_CHECK7_8 7
#define GX_PERF1_TC_MISS 8
#define GX_PERF1_VC_ELEMQ_FULL 9
#define GX_PERF1_VC_MISSQ_FULL 10
#define GX_PERF1_VC_MEMREQ_FULL 11
#define GX_PERF1_VC_STATUS7 12
#define GX_PERF1_VC_MISSREP_FULL 13
#define GX_PERF1_VC_STREAMBUF_LOW 14
#define GX_PERF1_VC_ALL_STALLS 15
#define GX_PERF1_VERTICES 16
#define GX_PERF1_FIFO_REQ 17
#define GX_PERF1_CALL_REQ 18
#define GX_PERF1_VC_MISS_REQ 19
#define GX_PERF1_CP_ALL_REQ 20
#define GX_PERF1_CLOCKS 21
#define GX_PERF1_NONE 22

/* Whose use of the vertex cache is counted. */
#define GX_VC_POS 0
#define GX_VC_NRM 1
#define GX_VC_CLR0 2
#define GX_VC_CLR1 3
#define GX_VC_TEX0 4
#define GX_VC_TEX1 5
#define GX_VC_TEX2 6
#define GX_VC_TEX3 7
#define GX_VC_TEX4 8
#define GX_VC_TEX5 9
#define GX_VC_TEX6 10
#define GX_VC_TEX7 11
#define GX_VC_ALL 15

VAQUITA_C_BEGIN

void GX_SetGPMetric(u32 metric0, u32 metric1);
void GX_ClearGPMetric(void);
void GX_ReadGPMetric(u32* count0, u32* count1);
void GX_InitXfRasMetric(void);
void GX_ReadXfRasMetric(u32* xf_wait_in, u32* xf_wait_out, u32* raster_busy, u32* clocks);
void GX_SetVCacheMetric(u32 attribute);
void GX_ClearVCacheMetric(void);
void GX_ReadVCacheMetric(u32* checks, u32* misses, u32* stalls);
u32 GX_ReadClksPerVtx(void);

VAQUITA_C_END

#ifndef VAQUITA_NO_CALL_SITES
#define GX_SetGPMetric(...) (VAQUITA_HERE, GX_SetGPMetric(__VA_ARGS__))
#define GX_ReadGPMetric(...) (VAQUITA_HERE, GX_ReadGPMetric(__VA_ARGS__))
#define GX_SetVCacheMetric(...) (VAQUITA_HERE, GX_SetVCacheMetric(__VA_ARGS__))
#endif
