/* Indirect texturing. */
#pragma once

#include <ogc/gx/common.h>

/* Stages. */
#define GX_INDTEXSTAGE0 0
#define GX_INDTEXSTAGE1 1
#define GX_INDTEXSTAGE2 2
#define GX_INDTEXSTAGE3 3
#define GX_MAX_INDTEXSTAGE 4

/* The bits of an offset, and which offsets are biased. */
#define GX_ITF_8 0
#define GX_ITF_5 1
#define GX_ITF_4 2
#define GX_ITF_3 3
#define GX_MAX_ITFORMAT 4
#define GX_ITB_NONE 0
#define GX_ITB_S 1
#define GX_ITB_T 2
#define GX_ITB_ST 3
#define GX_ITB_U 4
#define GX_ITB_SU 5
#define GX_ITB_TU 6
#define GX_ITB_STU 7
#define GX_MAX_ITBIAS 8

/* Matrices: fixed, or made of the s or t coordinate. */
#define GX_ITM_OFF 0
#define GX_ITM_0 1
#define GX_ITM_1 2
#define GX_ITM_2 3
#define GX_ITM_S0 5
#define GX_ITM_S1 6
#define GX_ITM_S2 7
#define GX_ITM_T0 9
#define GX_ITM_T1 10
#define GX_ITM_T2 11

/* Wrapping of the ordinary coordinate. */
#define GX_ITW_OFF 0
#define GX_ITW_256 1
#define GX_ITW_128 2
#define GX_ITW_64 3
#define GX_ITW_32 4
#define GX_ITW_16 5
#define GX_ITW_0 6
#define GX_MAX_ITWRAP 7

/* The source of bump alpha. */
#define GX_ITBA_OFF 0
#define GX_ITBA_S 1
#define GX_ITBA_T 2
#define GX_ITBA_U 3
#define GX_MAX_ITBALPHA 4

/* The divisor of an indirect coordinate. */
#define GX_ITS_1 0
#define GX_ITS_2 1
#define GX_ITS_4 2
#define GX_ITS_8 3
#define GX_ITS_16 4
#define GX_ITS_32 5
#define GX_ITS_64 6
#define GX_ITS_128 7
#define GX_ITS_256 8
#define GX_MAX_ITSCALE 9

VAQUITA_C_BEGIN

void GX_SetNumIndStages(u8 count);
void GX_SetIndTexOrder(u8 indirect_stage, u8 coord, u8 map);
void GX_SetIndTexCoordScale(u8 indirect_stage, u8 scale_s, u8 scale_t);
void GX_SetIndTexMatrix(u8 name, VAQUITA_CONST f32 matrix[2][3], s8 exponent);
void GX_SetTevIndirect(u8 stage, u8 indirect_stage, u8 format, u8 bias, u8 matrix, u8 wrap_s,
                       u8 wrap_t, u8 add_previous, u8 unmodified_lod, u8 bump_alpha);
void GX_SetTevDirect(u8 stage);
void GX_SetTevIndRepeat(u8 stage);
void GX_SetTevIndWarp(u8 stage, u8 indirect_stage, u8 is_signed, u8 replace, u8 matrix);
void GX_SetTevIndBumpXYZ(u8 stage, u8 indirect_stage, u8 matrix);
void GX_SetTevIndBumpST(u8 stage, u8 indirect_stage, u8 matrix);
void GX_SetTevIndTile(u8 stage, u8 indirect_stage, u16 tile_width, u16 tile_height, u16 spacing_s,
                      u16 spacing_t, u8 format, u8 matrix, u8 bias, u8 bump_alpha);

VAQUITA_C_END

#ifndef VAQUITA_NO_CALL_SITES
#define GX_SetNumIndStages(...) (VAQUITA_HERE, GX_SetNumIndStages(__VA_ARGS__))
#define GX_SetIndTexOrder(...) (VAQUITA_HERE, GX_SetIndTexOrder(__VA_ARGS__))
#define GX_SetIndTexCoordScale(...) (VAQUITA_HERE, GX_SetIndTexCoordScale(__VA_ARGS__))
#define GX_SetIndTexMatrix(...) (VAQUITA_HERE, GX_SetIndTexMatrix(__VA_ARGS__))
#define GX_SetTevIndirect(...) (VAQUITA_HERE, GX_SetTevIndirect(__VA_ARGS__))
#define GX_SetTevDirect(...) (VAQUITA_HERE, GX_SetTevDirect(__VA_ARGS__))
#define GX_SetTevIndRepeat(...) (VAQUITA_HERE, GX_SetTevIndRepeat(__VA_ARGS__))
#define GX_SetTevIndWarp(...) (VAQUITA_HERE, GX_SetTevIndWarp(__VA_ARGS__))
#define GX_SetTevIndBumpXYZ(...) (VAQUITA_HERE, GX_SetTevIndBumpXYZ(__VA_ARGS__))
#define GX_SetTevIndBumpST(...) (VAQUITA_HERE, GX_SetTevIndBumpST(__VA_ARGS__))
#define GX_SetTevIndTile(...) (VAQUITA_HERE, GX_SetTevIndTile(__VA_ARGS__))
#endif
