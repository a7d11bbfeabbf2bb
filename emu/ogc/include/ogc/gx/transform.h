/* Matrices, the viewport, coordinate generation and the rasteriser. */
#pragma once

#include <ogc/gx/common.h>

/* Projections. */
#define GX_PERSPECTIVE 0
#define GX_ORTHOGRAPHIC 1

/* The rows at which position, texture and post-transform matrices start. */
#define GX_PNMTX0 0
#define GX_PNMTX1 3
#define GX_PNMTX2 6
#define GX_PNMTX3 9
#define GX_PNMTX4 12
#define GX_PNMTX5 15
#define GX_PNMTX6 18
#define GX_PNMTX7 21
#define GX_PNMTX8 24
#define GX_PNMTX9 27
#define GX_TEXMTX0 30
#define GX_TEXMTX1 33
#define GX_TEXMTX2 36
#define GX_TEXMTX3 39
#define GX_TEXMTX4 42
#define GX_TEXMTX5 45
#define GX_TEXMTX6 48
#define GX_TEXMTX7 51
#define GX_TEXMTX8 54
#define GX_TEXMTX9 57
#define GX_IDENTITY 60
#define GX_DTTMTX0 64
#define GX_DTTMTX1 67
#define GX_DTTMTX2 70
#define GX_DTTMTX3 73
#define GX_DTTMTX4 76
#define GX_DTTMTX5 79
#define GX_DTTMTX6 82
#define GX_DTTMTX7 85
#define GX_DTTMTX8 88
#define GX_DTTMTX9 91
#define GX_DTTMTX10 94
#define GX_DTTMTX11 97
#define GX_DTTMTX12 100
#define GX_DTTMTX13 103
#define GX_DTTMTX14 106
#define GX_DTTMTX15 109
#define GX_DTTMTX16 112
#define GX_DTTMTX17 115
#define GX_DTTMTX18 118
#define GX_DTTMTX19 121
#define GX_DTTIDENTITY 125

/* The shapes of texture matrices. */
#define GX_MTX3x4 0
#define GX_MTX2x4 1

/* Texture coordinates. */
#define GX_TEXCOORD0 0x0
#define GX_TEXCOORD1 0x1
#define GX_TEXCOORD2 0x2
#define GX_TEXCOORD3 0x3
#define GX_TEXCOORD4 0x4
#define GX_TEXCOORD5 0x5
#define GX_TEXCOORD6 0x6
#define GX_TEXCOORD7 0x7
#define GX_MAXCOORD 0x8
#define GX_TEXCOORDNULL 0xff

/* How a coordinate is generated, then from what. */
#define GX_TG_MTX3x4 0
#define GX_TG_MTX2x4 1
#define GX_TG_BUMP0 2
#define GX_TG_BUMP1 3
#define GX_TG_BUMP2 4
#define GX_TG_BUMP3 5
#define GX_TG_BUMP4 6
#define GX_TG_BUMP5 7
#define GX_TG_BUMP6 8
#define GX_TG_BUMP7 9
#define GX_TG_SRTG 10
#define GX_TG_POS 0
#define GX_TG_NRM 1
#define GX_TG_BINRM 2
#define GX_TG_TANGENT 3
#define GX_TG_TEX0 4
#define GX_TG_TEX1 5
#define GX_TG_TEX2 6
#define GX_TG_TEX3 7
#define GX_TG_TEX4 8
#define GX_TG_TEX5 9
#define GX_TG_TEX6 10
#define GX_TG_TEX7 11
#define GX_TG_TEXCOORD0 12
#define GX_TG_TEXCOORD1 13
#define GX_TG_TEXCOORD2 14
#define GX_TG_TEXCOORD3 15
#define GX_TG_TEXCOORD4 16
#define GX_TG_TEXCOORD5 17
#define GX_TG_TEXCOORD6 18
#define GX_TG_COLOR0 19
#define GX_TG_COLOR1 20

/* Clipping and culling. */
#define GX_CLIP_DISABLE 1
#define GX_CLIP_ENABLE 0
#define GX_CULL_NONE 0
#define GX_CULL_FRONT 1
#define GX_CULL_BACK 2
#define GX_CULL_ALL 3

/* How much of a texture a line or a point spans. */
#define GX_TO_ZERO 0
#define GX_TO_SIXTEENTH 1
#define GX_TO_EIGHTH 2
#define GX_TO_FOURTH 3
#define GX_TO_HALF 4
#define GX_TO_ONE 5
#define GX_MAX_TEXOFFSET 6

VAQUITA_C_BEGIN

void GX_LoadPosMtxImm(VAQUITA_CONST Mtx matrix, u32 row);
void GX_LoadNrmMtxImm(VAQUITA_CONST Mtx matrix, u32 row);
void GX_LoadNrmMtxImm3x3(VAQUITA_CONST Mtx33 matrix, u32 row);
void GX_LoadTexMtxImm(VAQUITA_CONST Mtx matrix, u32 row, u8 type);
void GX_LoadPosMtxIdx(u16 index, u32 row);
void GX_LoadNrmMtxIdx3x3(u16 index, u32 row);
void GX_LoadTexMtxIdx(u16 index, u32 row, u8 type);
void GX_SetCurrentMtx(u32 row);
void GX_LoadProjectionMtx(VAQUITA_CONST Mtx44 matrix, u8 type);
void GX_SetViewport(f32 left, f32 top, f32 width, f32 height, f32 near_z, f32 far_z);
void GX_SetViewportJitter(f32 left, f32 top, f32 width, f32 height, f32 near_z, f32 far_z,
                          u32 field);
void GX_SetClipMode(u8 mode);
void GX_SetNumTexGens(u32 count);
void GX_SetTexCoordGen(u16 coord, u32 type, u32 source, u32 matrix);
void GX_SetTexCoordGen2(u16 coord, u32 type, u32 source, u32 matrix, u32 normalize,
                        u32 post_matrix);
void GX_SetTexCoordScaleManually(u8 coord, u8 enable, u16 scale_s, u16 scale_t);
void GX_SetTexCoordBias(u8 coord, u8 enable_s, u8 enable_t);
void GX_SetTexCoordCylWrap(u8 coord, u8 enable_s, u8 enable_t);
void GX_EnableTexOffsets(u8 coord, u8 lines, u8 points);
void GX_SetLineWidth(u8 sixths, u8 tex_offset);
void GX_SetPointSize(u8 sixths, u8 tex_offset);
void GX_SetCullMode(u8 faces);
void GX_SetCoPlanar(u8 enable);
void GX_SetScissor(u32 left, u32 top, u32 width, u32 height);
void GX_SetScissorBoxOffset(s32 x, s32 y);

VAQUITA_C_END

#ifndef VAQUITA_NO_CALL_SITES
#define GX_LoadPosMtxIdx(...) (VAQUITA_HERE, GX_LoadPosMtxIdx(__VA_ARGS__))
#define GX_LoadNrmMtxIdx3x3(...) (VAQUITA_HERE, GX_LoadNrmMtxIdx3x3(__VA_ARGS__))
#define GX_LoadTexMtxIdx(...) (VAQUITA_HERE, GX_LoadTexMtxIdx(__VA_ARGS__))
#define GX_LoadPosMtxImm(...) (VAQUITA_HERE, GX_LoadPosMtxImm(__VA_ARGS__))
#define GX_LoadNrmMtxImm(...) (VAQUITA_HERE, GX_LoadNrmMtxImm(__VA_ARGS__))
#define GX_LoadNrmMtxImm3x3(...) (VAQUITA_HERE, GX_LoadNrmMtxImm3x3(__VA_ARGS__))
#define GX_LoadTexMtxImm(...) (VAQUITA_HERE, GX_LoadTexMtxImm(__VA_ARGS__))
#define GX_SetCurrentMtx(...) (VAQUITA_HERE, GX_SetCurrentMtx(__VA_ARGS__))
#define GX_LoadProjectionMtx(...) (VAQUITA_HERE, GX_LoadProjectionMtx(__VA_ARGS__))
#define GX_SetClipMode(...) (VAQUITA_HERE, GX_SetClipMode(__VA_ARGS__))
#define GX_SetNumTexGens(...) (VAQUITA_HERE, GX_SetNumTexGens(__VA_ARGS__))
#define GX_SetTexCoordGen(...) (VAQUITA_HERE, GX_SetTexCoordGen(__VA_ARGS__))
#define GX_SetTexCoordGen2(...) (VAQUITA_HERE, GX_SetTexCoordGen2(__VA_ARGS__))
#define GX_SetTexCoordScaleManually(...) (VAQUITA_HERE, GX_SetTexCoordScaleManually(__VA_ARGS__))
#define GX_SetTexCoordBias(...) (VAQUITA_HERE, GX_SetTexCoordBias(__VA_ARGS__))
#define GX_SetTexCoordCylWrap(...) (VAQUITA_HERE, GX_SetTexCoordCylWrap(__VA_ARGS__))
#define GX_EnableTexOffsets(...) (VAQUITA_HERE, GX_EnableTexOffsets(__VA_ARGS__))
#define GX_SetLineWidth(...) (VAQUITA_HERE, GX_SetLineWidth(__VA_ARGS__))
#define GX_SetPointSize(...) (VAQUITA_HERE, GX_SetPointSize(__VA_ARGS__))
#define GX_SetCullMode(...) (VAQUITA_HERE, GX_SetCullMode(__VA_ARGS__))
#define GX_SetCoPlanar(...) (VAQUITA_HERE, GX_SetCoPlanar(__VA_ARGS__))
#define GX_SetScissor(...) (VAQUITA_HERE, GX_SetScissor(__VA_ARGS__))
#endif
