/* Copies out of the EFB, to the display and to textures. */
#pragma once

#include <ogc/gx/common.h>
#include <ogc/gx_struct.h>

/* The edges at which the filter stops. */
#define GX_CLAMP_NONE 0
#define GX_CLAMP_TOP 1
#define GX_CLAMP_BOTTOM 2

/* Gamma. */
#define GX_GM_1_0 0
#define GX_GM_1_7 1
#define GX_GM_2_2 2

/* Which lines are copied. */
#define GX_COPY_PROGRESSIVE 0
#define GX_COPY_INTLC_EVEN 2
#define GX_COPY_INTLC_ODD 3

VAQUITA_C_BEGIN

void GX_SetCopyClear(GXColor color, u32 depth);
void GX_SetCopyClamp(u8 edges);
void GX_SetCopyFilter(u8 antialias, VAQUITA_CONST u8 samples[12][2], u8 filter,
                      const u8 weights[7]);
void GX_SetDispCopySrc(u16 left, u16 top, u16 width, u16 height);
void GX_SetDispCopyDst(u16 width, u16 height);
void GX_SetDispCopyGamma(u8 gamma);
void GX_SetDispCopyFrame2Field(u8 lines);
u32 GX_SetDispCopyYScale(f32 scale);
f32 GX_GetYScaleFactor(u16 efb_lines, u16 xfb_lines);
void GX_CopyDisp(void* framebuffer, u8 clear);
void GX_SetTexCopySrc(u16 left, u16 top, u16 width, u16 height);
void GX_SetTexCopyDst(u16 width, u16 height, u32 format, u8 halve);
void GX_CopyTex(void* texels, u8 clear);
void GX_AdjustForOverscan(const GXRModeObj* mode, GXRModeObj* smaller, u16 margin_x, u16 margin_y);

VAQUITA_C_END

#ifndef VAQUITA_NO_CALL_SITES
#define GX_CopyDisp(...) (VAQUITA_HERE, GX_CopyDisp(__VA_ARGS__))
#define GX_CopyTex(...) (VAQUITA_HERE, GX_CopyTex(__VA_ARGS__))
#define GX_SetCopyFilter(...) (VAQUITA_HERE, GX_SetCopyFilter(__VA_ARGS__))
#define GX_SetDispCopySrc(...) (VAQUITA_HERE, GX_SetDispCopySrc(__VA_ARGS__))
#define GX_SetDispCopyGamma(...) (VAQUITA_HERE, GX_SetDispCopyGamma(__VA_ARGS__))
#define GX_SetDispCopyFrame2Field(...) (VAQUITA_HERE, GX_SetDispCopyFrame2Field(__VA_ARGS__))
#define GX_SetDispCopyYScale(...) (VAQUITA_HERE, GX_SetDispCopyYScale(__VA_ARGS__))
#define GX_GetYScaleFactor(...) (VAQUITA_HERE, GX_GetYScaleFactor(__VA_ARGS__))
#define GX_SetTexCopySrc(...) (VAQUITA_HERE, GX_SetTexCopySrc(__VA_ARGS__))
#define GX_SetTexCopyDst(...) (VAQUITA_HERE, GX_SetTexCopyDst(__VA_ARGS__))
#define GX_AdjustForOverscan(...) (VAQUITA_HERE, GX_AdjustForOverscan(__VA_ARGS__))
#endif
