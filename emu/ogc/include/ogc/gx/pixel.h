/* Fog, depth, blending, and the CPU's own access to the EFB. */
#pragma once

#include <ogc/gx/common.h>

/* Fog. */
#define GX_FOG_NONE 0
#define GX_FOG_PERSP_LIN 2
#define GX_FOG_PERSP_EXP 4
#define GX_FOG_PERSP_EXP2 5
#define GX_FOG_PERSP_REVEXP 6
#define GX_FOG_PERSP_REVEXP2 7
#define GX_FOG_ORTHO_LIN 10
#define GX_FOG_ORTHO_EXP 12
#define GX_FOG_ORTHO_EXP2 13
#define GX_FOG_ORTHO_REVEXP 14
#define GX_FOG_ORTHO_REVEXP2 15
#define GX_FOG_LIN GX_FOG_PERSP_LIN
#define GX_FOG_EXP GX_FOG_PERSP_EXP
#define GX_FOG_EXP2 GX_FOG_PERSP_EXP2
#define GX_FOG_REVEXP GX_FOG_PERSP_REVEXP
#define GX_FOG_REVEXP2 GX_FOG_PERSP_REVEXP2

/* Kinds of blending, and its factors. */
#define GX_BM_NONE 0
#define GX_BM_BLEND 1
#define GX_BM_LOGIC 2
#define GX_BM_SUBTRACT 3
#define GX_MAX_BLENDMODE 4
#define GX_BL_ZERO 0
#define GX_BL_ONE 1
#define GX_BL_SRCCLR 2
#define GX_BL_INVSRCCLR 3
#define GX_BL_SRCALPHA 4
#define GX_BL_INVSRCALPHA 5
#define GX_BL_DSTALPHA 6
#define GX_BL_INVDSTALPHA 7
#define GX_BL_DSTCLR GX_BL_SRCCLR
#define GX_BL_INVDSTCLR GX_BL_INVSRCCLR

/* Logic operations. */
#define GX_LO_CLEAR 0
#define GX_LO_AND 1
#define GX_LO_REVAND 2
#define GX_LO_COPY 3
#define GX_LO_INVAND 4
#define GX_LO_NOOP 5
#define GX_LO_XOR 6
#define GX_LO_OR 7
#define GX_LO_NOR 8
#define GX_LO_EQUIV 9
#define GX_LO_INV 10
#define GX_LO_REVOR 11
#define GX_LO_INVCOPY 12
#define GX_LO_INVOR 13
#define GX_LO_NAND 14
#define GX_LO_SET 15

/* Pixel formats, and the encodings of 16-bit depth. */
#define GX_PF_RGB8_Z24 0
#define GX_PF_RGBA6_Z24 1
#define GX_PF_RGB565_Z16 2
#define GX_PF_Z24 3
#define GX_PF_Y8 4
#define GX_PF_U8 5
#define GX_PF_V8 6
#define GX_PF_YUV420 7
#define GX_ZC_LINEAR 0
#define GX_ZC_NEAR 1
#define GX_ZC_MID 2
#define GX_ZC_FAR 3
#define GX_MAX_Z24 0x00ffffff

/* The alpha that GX_PeekARGB gives. */
#define GX_READ_00 0
#define GX_READ_FF 1
#define GX_READ_NONE 2

typedef struct {
  u16 r[10];
} GXFogAdjTbl;

VAQUITA_C_BEGIN

void GX_SetFog(u8 type, f32 start, f32 end, f32 near_z, f32 far_z, GXColor color);
void GX_SetFogColor(GXColor color);
void GX_InitFogAdjTable(GXFogAdjTbl* table, u16 width, VAQUITA_CONST f32 projection[4][4]);
void GX_SetFogRangeAdj(u8 enable, u16 center, const GXFogAdjTbl* table);
void GX_SetZMode(u8 test, u8 compare, u8 write);
void GX_SetZCompLoc(u8 before_texturing);
void GX_SetBlendMode(u8 type, u8 source, u8 destination, u8 logic);
void GX_SetColorUpdate(u8 enable);
void GX_SetAlphaUpdate(u8 enable);
void GX_SetDither(u8 enable);
void GX_SetDstAlpha(u8 enable, u8 alpha);
void GX_SetPixelFmt(u8 format, u8 depth_encoding);
void GX_SetFieldMask(u8 even, u8 odd);
void GX_SetFieldMode(u8 field_rendering, u8 half_aspect);
void GX_PixModeSync(void);
void GX_ClearBoundingBox(void);
void GX_ReadBoundingBox(u16* top, u16* bottom, u16* left, u16* right);
void GX_PeekARGB(u16 x, u16 y, GXColor* color);
void GX_PeekZ(u16 x, u16 y, u32* depth);
void GX_PokeARGB(u16 x, u16 y, GXColor color);
void GX_PokeZ(u16 x, u16 y, u32 depth);
void GX_PokeAlphaRead(u8 mode);
void GX_PokeAlphaMode(u8 compare, u8 threshold);
void GX_PokeBlendMode(u8 type, u8 source, u8 destination, u8 logic);
void GX_PokeColorUpdate(u8 enable);
void GX_PokeAlphaUpdate(u8 enable);
void GX_PokeDither(u8 enable);
void GX_PokeDstAlpha(u8 enable, u8 alpha);
void GX_PokeZMode(u8 test, u8 compare, u8 write);

VAQUITA_C_END

#ifndef VAQUITA_NO_CALL_SITES
#define GX_PeekARGB(...) (VAQUITA_HERE, GX_PeekARGB(__VA_ARGS__))
#define GX_PeekZ(...) (VAQUITA_HERE, GX_PeekZ(__VA_ARGS__))
#define GX_PokeARGB(...) (VAQUITA_HERE, GX_PokeARGB(__VA_ARGS__))
#define GX_PokeZ(...) (VAQUITA_HERE, GX_PokeZ(__VA_ARGS__))
#define GX_SetFog(...) (VAQUITA_HERE, GX_SetFog(__VA_ARGS__))
#define GX_SetFogRangeAdj(...) (VAQUITA_HERE, GX_SetFogRangeAdj(__VA_ARGS__))
#define GX_SetZMode(...) (VAQUITA_HERE, GX_SetZMode(__VA_ARGS__))
#define GX_SetZCompLoc(...) (VAQUITA_HERE, GX_SetZCompLoc(__VA_ARGS__))
#define GX_SetBlendMode(...) (VAQUITA_HERE, GX_SetBlendMode(__VA_ARGS__))
#define GX_SetColorUpdate(...) (VAQUITA_HERE, GX_SetColorUpdate(__VA_ARGS__))
#define GX_SetAlphaUpdate(...) (VAQUITA_HERE, GX_SetAlphaUpdate(__VA_ARGS__))
#define GX_SetDither(...) (VAQUITA_HERE, GX_SetDither(__VA_ARGS__))
#define GX_SetDstAlpha(...) (VAQUITA_HERE, GX_SetDstAlpha(__VA_ARGS__))
#define GX_SetPixelFmt(...) (VAQUITA_HERE, GX_SetPixelFmt(__VA_ARGS__))
#define GX_SetFieldMask(...) (VAQUITA_HERE, GX_SetFieldMask(__VA_ARGS__))
#define GX_SetFieldMode(...) (VAQUITA_HERE, GX_SetFieldMode(__VA_ARGS__))
#define GX_PokeAlphaRead(...) (VAQUITA_HERE, GX_PokeAlphaRead(__VA_ARGS__))
#define GX_PokeAlphaMode(...) (VAQUITA_HERE, GX_PokeAlphaMode(__VA_ARGS__))
#define GX_PokeBlendMode(...) (VAQUITA_HERE, GX_PokeBlendMode(__VA_ARGS__))
#define GX_PokeColorUpdate(...) (VAQUITA_HERE, GX_PokeColorUpdate(__VA_ARGS__))
#define GX_PokeAlphaUpdate(...) (VAQUITA_HERE, GX_PokeAlphaUpdate(__VA_ARGS__))
#define GX_PokeDither(...) (VAQUITA_HERE, GX_PokeDither(__VA_ARGS__))
#define GX_PokeDstAlpha(...) (VAQUITA_HERE, GX_PokeDstAlpha(__VA_ARGS__))
#define GX_PokeZMode(...) (VAQUITA_HERE, GX_PokeZMode(__VA_ARGS__))
#endif
