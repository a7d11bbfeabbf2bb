/* Vertex formats, arrays, draws and display lists. */
#pragma once

#include <ogc/gx/common.h>

/* Primitives. */
#define GX_POINTS 0xB8
#define GX_LINES 0xA8
#define GX_LINESTRIP 0xB0
#define GX_TRIANGLES 0x90
#define GX_TRIANGLESTRIP 0x98
#define GX_TRIANGLEFAN 0xA0
#define GX_QUADS 0x80

/* The eight formats. */
#define GX_VTXFMT0 0
#define GX_VTXFMT1 1
#define GX_VTXFMT2 2
#define GX_VTXFMT3 3
#define GX_VTXFMT4 4
#define GX_VTXFMT5 5
#define GX_VTXFMT6 6
#define GX_VTXFMT7 7
#define GX_MAXVTXFMT 8

/* Attributes, and the arrays of indexed loads. */
#define GX_VA_PTNMTXIDX 0
#define GX_VA_TEX0MTXIDX 1
#define GX_VA_TEX1MTXIDX 2
#define GX_VA_TEX2MTXIDX 3
#define GX_VA_TEX3MTXIDX 4
#define GX_VA_TEX4MTXIDX 5
#define GX_VA_TEX5MTXIDX 6
#define GX_VA_TEX6MTXIDX 7
#define GX_VA_TEX7MTXIDX 8
#define GX_VA_POS 9
#define GX_VA_NRM 10
#define GX_VA_CLR0 11
#define GX_VA_CLR1 12
#define GX_VA_TEX0 13
#define GX_VA_TEX1 14
#define GX_VA_TEX2 15
#define GX_VA_TEX3 16
#define GX_VA_TEX4 17
#define GX_VA_TEX5 18
#define GX_VA_TEX6 19
#define GX_VA_TEX7 20
#define GX_POSMTXARRAY 21
#define GX_NRMMTXARRAY 22
#define GX_TEXMTXARRAY 23
#define GX_LIGHTARRAY 24
#define GX_VA_NBT 25
#define GX_VA_MAXATTR 26
#define GX_VA_NULL 0xff
#define GX_MAX_VTXDESC GX_VA_MAXATTR
#define GX_MAX_VTXDESC_LISTSIZE (GX_VA_MAXATTR + 1)
#define GX_MAX_VTXATTRFMT GX_VA_MAXATTR
#define GX_MAX_VTXATTRFMT_LISTSIZE (GX_VA_MAXATTR + 1)

/* How a vertex carries an attribute. */
#define GX_NONE 0
#define GX_DIRECT 1
#define GX_INDEX8 2
#define GX_INDEX16 3

/* How many components it has. */
#define GX_POS_XY 0
#define GX_POS_XYZ 1
#define GX_NRM_XYZ 0
#define GX_NRM_NBT 1
#define GX_NRM_NBT3 2
#define GX_CLR_RGB 0
#define GX_CLR_RGBA 1
#define GX_TEX_S 0
#define GX_TEX_ST 1

/* The types of numbers, then of colours. */
#define GX_U8 0
#define GX_S8 1
#define GX_U16 2
#define GX_S16 3
#define GX_F32 4
#define GX_RGB565 0
#define GX_RGB8 1
#define GX_RGBX8 2
#define GX_RGBA4 3
#define GX_RGBA6 4
#define GX_RGBA8 5

typedef struct {
  u8 attr, type;
} GXVtxDesc;

typedef struct {
  u32 vtxattr, comptype, compsize, frac;
} GXVtxAttrFmt;

typedef struct {
  f32 x, y, z;
  u16 s, t;
  u32 rgba;
} Vtx;

VAQUITA_C_BEGIN

void GX_ClearVtxDesc(void);
void GX_SetVtxDesc(u8 attribute, u8 type);
void GX_SetVtxDescv(const GXVtxDesc* list);
void GX_GetVtxDescv(GXVtxDesc* list);
void GX_SetVtxAttrFmt(u8 format, u32 attribute, u32 components, u32 type, u32 fraction_bits);
void GX_SetVtxAttrFmtv(u8 format, const GXVtxAttrFmt* list);
void GX_SetArray(u32 attribute, const void* data, u8 stride);
void GX_InvVtxCache(void);
void GX_Begin(u8 primitive, u8 format, u16 count);
void GX_End(void);
volatile void* GX_RedirectWriteGatherPipe(void* destination);
void GX_RestoreWriteGatherPipe(void);
void GX_BeginDispList(void* list, u32 size);
u32 GX_EndDispList(void);
void GX_CallDispList(const void* list, u32 size);

void GX_MatrixIndex1x8(u8 index);
void GX_Position3f32(f32 x, f32 y, f32 z);
void GX_Position3u16(u16 x, u16 y, u16 z);
void GX_Position3s16(s16 x, s16 y, s16 z);
void GX_Position3u8(u8 x, u8 y, u8 z);
void GX_Position3s8(s8 x, s8 y, s8 z);
void GX_Position2f32(f32 x, f32 y);
void GX_Position2u16(u16 x, u16 y);
void GX_Position2s16(s16 x, s16 y);
void GX_Position2u8(u8 x, u8 y);
void GX_Position2s8(s8 x, s8 y);
void GX_Position1x8(u8 index);
void GX_Position1x16(u16 index);
void GX_Normal3f32(f32 x, f32 y, f32 z);
void GX_Normal3s16(s16 x, s16 y, s16 z);
void GX_Normal3s8(s8 x, s8 y, s8 z);
void GX_Normal1x8(u8 index);
void GX_Normal1x16(u16 index);
void GX_Color4u8(u8 r, u8 g, u8 b, u8 a);
void GX_Color3u8(u8 r, u8 g, u8 b);
void GX_Color3f32(f32 r, f32 g, f32 b);
void GX_Color1u32(u32 color);
void GX_Color1u16(u16 color);
void GX_Color1x8(u8 index);
void GX_Color1x16(u16 index);
void GX_TexCoord2f32(f32 s, f32 t);
void GX_TexCoord2u16(u16 s, u16 t);
void GX_TexCoord2s16(s16 s, s16 t);
void GX_TexCoord2u8(u8 s, u8 t);
void GX_TexCoord2s8(s8 s, s8 t);
void GX_TexCoord1f32(f32 s);
void GX_TexCoord1u16(u16 s);
void GX_TexCoord1s16(s16 s);
void GX_TexCoord1u8(u8 s);
void GX_TexCoord1s8(s8 s);
void GX_TexCoord1x8(u8 index);
void GX_TexCoord1x16(u16 index);

VAQUITA_C_END

/* Findings name the line of these calls. GX_Begin also keeps a count that 16 bits cannot hold. */
#ifndef VAQUITA_NO_CALL_SITES
#define GX_Begin(...) (VAQUITA_HERE, vaquita_begin(__VA_ARGS__))
#define GX_CallDispList(...) (VAQUITA_HERE, GX_CallDispList(__VA_ARGS__))
#define GX_EndDispList(...) (VAQUITA_HERE, GX_EndDispList(__VA_ARGS__))
#define GX_SetVtxDesc(...) (VAQUITA_HERE, GX_SetVtxDesc(__VA_ARGS__))
#define GX_SetVtxDescv(...) (VAQUITA_HERE, GX_SetVtxDescv(__VA_ARGS__))
#define GX_SetVtxAttrFmt(...) (VAQUITA_HERE, GX_SetVtxAttrFmt(__VA_ARGS__))
#define GX_SetVtxAttrFmtv(...) (VAQUITA_HERE, GX_SetVtxAttrFmtv(__VA_ARGS__))
#define GX_SetArray(...) (VAQUITA_HERE, GX_SetArray(__VA_ARGS__))
#endif
