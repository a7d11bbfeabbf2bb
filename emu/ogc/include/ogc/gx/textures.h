/* Textures, palettes and texture memory (TMEM). */
#pragma once

#include <ogc/gx/common.h>

/* Texture maps. */
#define GX_TEXMAP0 0
#define GX_TEXMAP1 1
#define GX_TEXMAP2 2
#define GX_TEXMAP3 3
#define GX_TEXMAP4 4
#define GX_TEXMAP5 5
#define GX_TEXMAP6 6
#define GX_TEXMAP7 7
#define GX_MAX_TEXMAP 8
#define GX_TEXMAP_NULL 0xff
#define GX_TEXMAPNULL GX_TEXMAP_NULL
#define GX_TEXMAP_DISABLE 0x100

/* Formats: TF of textures, TL of palettes, and CTF of copies only. */
/* NOLINTBEGIN(bugprone-reserved-identifier) */
#define _GX_TF_ZTF 0x10
#define _GX_TF_CTF 0x20
/* NOLINTEND(bugprone-reserved-identifier) */
#define GX_TF_I4 0x0
#define GX_TF_I8 0x1
#define GX_TF_IA4 0x2
#define GX_TF_IA8 0x3
#define GX_TF_RGB565 0x4
#define GX_TF_RGB5A3 0x5
#define GX_TF_RGBA8 0x6
#define GX_TF_CI4 0x8
#define GX_TF_CI8 0x9
#define GX_TF_CI14 0xa
#define GX_TF_CMPR 0xE
#define GX_TL_IA8 0x00
#define GX_TL_RGB565 0x01
#define GX_TL_RGB5A3 0x02
#define GX_CTF_R4 (0x0 | _GX_TF_CTF)
#define GX_CTF_RA4 (0x2 | _GX_TF_CTF)
#define GX_CTF_RA8 (0x3 | _GX_TF_CTF)
#define GX_CTF_YUVA8 (0x6 | _GX_TF_CTF)
#define GX_CTF_A8 (0x7 | _GX_TF_CTF)
#define GX_CTF_R8 (0x8 | _GX_TF_CTF)
#define GX_CTF_G8 (0x9 | _GX_TF_CTF)
#define GX_CTF_B8 (0xA | _GX_TF_CTF)
#define GX_CTF_RG8 (0xB | _GX_TF_CTF)
#define GX_CTF_GB8 (0xC | _GX_TF_CTF)
#define GX_TF_Z8 (0x1 | _GX_TF_ZTF)
#define GX_TF_Z16 (0x3 | _GX_TF_ZTF)
#define GX_TF_Z24X8 (0x6 | _GX_TF_ZTF)
#define GX_CTF_Z4 (0x0 | _GX_TF_ZTF | _GX_TF_CTF)
#define GX_CTF_Z8M (0x9 | _GX_TF_ZTF | _GX_TF_CTF)
#define GX_CTF_Z8L (0xA | _GX_TF_ZTF | _GX_TF_CTF)
#define GX_CTF_Z16L (0xC | _GX_TF_ZTF | _GX_TF_CTF)
#define GX_TF_A8 GX_CTF_A8

/* Wrapping. */
#define GX_CLAMP 0
#define GX_REPEAT 1
#define GX_MIRROR 2
#define GX_MAXTEXWRAPMODE 3

/* Filters. */
#define GX_NEAR 0
#define GX_LINEAR 1
#define GX_NEAR_MIP_NEAR 2
#define GX_LIN_MIP_NEAR 3
#define GX_NEAR_MIP_LIN 4
#define GX_LIN_MIP_LIN 5
#define GX_ANISO_1 0
#define GX_ANISO_2 1
#define GX_ANISO_4 2
#define GX_MAX_ANISOTROPY 3

/* The names of palettes. */
#define GX_TLUT0 0
#define GX_TLUT1 1
#define GX_TLUT2 2
#define GX_TLUT3 3
#define GX_TLUT4 4
#define GX_TLUT5 5
#define GX_TLUT6 6
#define GX_TLUT7 7
#define GX_TLUT8 8
#define GX_TLUT9 9
#define GX_TLUT10 10
#define GX_TLUT11 11
#define GX_TLUT12 12
#define GX_TLUT13 13
#define GX_TLUT14 14
#define GX_TLUT15 15
#define GX_BIGTLUT0 16
#define GX_BIGTLUT1 17
#define GX_BIGTLUT2 18
#define GX_BIGTLUT3 19

/* The sizes of palette regions and of caches. */
#define GX_TLUT_16 1
#define GX_TLUT_32 2
#define GX_TLUT_64 4
#define GX_TLUT_128 8
#define GX_TLUT_256 16
#define GX_TLUT_512 32
#define GX_TLUT_1K 64
#define GX_TLUT_2K 128
#define GX_TLUT_4K 256
#define GX_TLUT_8K 512
#define GX_TLUT_16K 1024
#define GX_TEXCACHE_32K 0
#define GX_TEXCACHE_128K 1
#define GX_TEXCACHE_512K 2
#define GX_TEXCACHE_NONE 3

/* These objects are as large as libogc's. Where a pointer would not fit, they hold a handle. */
typedef struct {
  u32 mode, lod, image;  /* Register values. */
  u32 texels, user_data; /* Handles. */
  u32 format, tlut_name;
  bool mipmap, has_palette;
  u8 unused[2];
} GXTexObj;

typedef struct {
  u32 entries; /* A handle. */
  u32 format, count;
} GXTlutObj;

typedef struct {
  u32 even, odd; /* Register values. */
  u32 is_32_bit_mipmap, preload_size;
} GXTexRegion;

typedef struct {
  u32 load, look_up; /* Register values. The second is made by each GX_LoadTlut. */
  u32 unused[2];
} GXTlutRegion;

typedef struct {
  u8 dummy[4];
} GXTexReg;

typedef GXTexRegion* (*GXTexRegionCallback)(GXTexObj* texture, u8 map);
typedef GXTlutRegion* (*GXTlutRegionCallback)(u32 tlut_name);

VAQUITA_C_BEGIN

u32 GX_GetTexBufferSize(u16 width, u16 height, u32 format, u8 mipmap, u8 levels);
void GX_InitTexObj(GXTexObj* texture, const void* texels, u16 width, u16 height, u8 format,
                   u8 wrap_s, u8 wrap_t, u8 mipmap);
void GX_InitTexObjCI(GXTexObj* texture, const void* texels, u16 width, u16 height, u8 format,
                     u8 wrap_s, u8 wrap_t, u8 mipmap, u32 tlut_name);
void GX_InitTexObjLOD(GXTexObj* texture, u8 minify, u8 magnify, f32 min_lod, f32 max_lod,
                      f32 lod_bias, u8 bias_clamp, u8 edge_lod, u8 anisotropy);
void GX_InitTexObjData(GXTexObj* texture, const void* texels);
void GX_InitTexObjUserData(GXTexObj* texture, void* data);
void GX_InitTexObjTlut(GXTexObj* texture, u32 tlut_name);
void GX_InitTexObjWrapMode(GXTexObj* texture, u8 wrap_s, u8 wrap_t);
void GX_InitTexObjFilterMode(GXTexObj* texture, u8 minify, u8 magnify);
void GX_InitTexObjMinLOD(GXTexObj* texture, f32 lod);
void GX_InitTexObjMaxLOD(GXTexObj* texture, f32 lod);
void GX_InitTexObjLODBias(GXTexObj* texture, f32 bias);
void GX_InitTexObjBiasClamp(GXTexObj* texture, u8 enable);
void GX_InitTexObjEdgeLOD(GXTexObj* texture, u8 enable);
void GX_InitTexObjMaxAniso(GXTexObj* texture, u8 anisotropy);
void* GX_GetTexObjData(const GXTexObj* texture);
void* GX_GetTexObjUserData(const GXTexObj* texture);
u32 GX_GetTexObjFmt(const GXTexObj* texture);
u32 GX_GetTexObjMipMap(const GXTexObj* texture);
u16 GX_GetTexObjWidth(const GXTexObj* texture);
u16 GX_GetTexObjHeight(const GXTexObj* texture);
u8 GX_GetTexObjWrapS(const GXTexObj* texture);
u8 GX_GetTexObjWrapT(const GXTexObj* texture);
void GX_GetTexObjLOD(const GXTexObj* texture, f32* min_lod, f32* max_lod);
void GX_GetTexObjFilterMode(const GXTexObj* texture, u8* minify, u8* magnify);
void GX_GetTexObjAll(const GXTexObj* texture, void** texels, u16* width, u16* height, u8* format,
                     u8* wrap_s, u8* wrap_t, u8* mipmap);
void GX_InitTlutObj(GXTlutObj* palette, const void* entries, u8 format, u16 count);

void GX_InitTexCacheRegion(GXTexRegion* region, u8 is_32_bit_mipmap, u32 even_address, u8 even_size,
                           u32 odd_address, u8 odd_size);
void GX_InitTexPreloadRegion(GXTexRegion* region, u32 even_address, u32 even_size, u32 odd_address,
                             u32 odd_size);
void GX_InitTlutRegion(GXTlutRegion* region, u32 address, u16 size);
GXTexRegionCallback GX_SetTexRegionCallback(GXTexRegionCallback callback);
GXTlutRegionCallback GX_SetTlutRegionCallback(GXTlutRegionCallback callback);
void GX_LoadTexObj(const GXTexObj* texture, u8 map);
void GX_LoadTexObjPreloaded(const GXTexObj* texture, const GXTexRegion* region, u8 map);
void GX_LoadTlut(const GXTlutObj* palette, u32 tlut_name);
void GX_PreloadEntireTexture(const GXTexObj* texture, const GXTexRegion* region);
void GX_InvalidateTexAll(void);
void GX_InvalidateTexRegion(const GXTexRegion* region);
void GX_TexModeSync(void);

VAQUITA_C_END

#ifndef VAQUITA_NO_CALL_SITES
#define GX_GetTexObjData(...) (VAQUITA_HERE, GX_GetTexObjData(__VA_ARGS__))
#define GX_LoadTlut(...) (VAQUITA_HERE, GX_LoadTlut(__VA_ARGS__))
#define GX_PreloadEntireTexture(...) (VAQUITA_HERE, GX_PreloadEntireTexture(__VA_ARGS__))
#define GX_GetTexBufferSize(...) (VAQUITA_HERE, GX_GetTexBufferSize(__VA_ARGS__))
#define GX_InitTexObj(...) (VAQUITA_HERE, GX_InitTexObj(__VA_ARGS__))
#define GX_InitTexObjCI(...) (VAQUITA_HERE, GX_InitTexObjCI(__VA_ARGS__))
#define GX_InitTexObjLOD(...) (VAQUITA_HERE, GX_InitTexObjLOD(__VA_ARGS__))
#define GX_InitTexObjWrapMode(...) (VAQUITA_HERE, GX_InitTexObjWrapMode(__VA_ARGS__))
#define GX_InitTexObjFilterMode(...) (VAQUITA_HERE, GX_InitTexObjFilterMode(__VA_ARGS__))
#define GX_InitTexObjLODBias(...) (VAQUITA_HERE, GX_InitTexObjLODBias(__VA_ARGS__))
#define GX_InitTexObjBiasClamp(...) (VAQUITA_HERE, GX_InitTexObjBiasClamp(__VA_ARGS__))
#define GX_InitTexObjMaxAniso(...) (VAQUITA_HERE, GX_InitTexObjMaxAniso(__VA_ARGS__))
#define GX_InitTlutObj(...) (VAQUITA_HERE, GX_InitTlutObj(__VA_ARGS__))
#define GX_InitTexCacheRegion(...) (VAQUITA_HERE, GX_InitTexCacheRegion(__VA_ARGS__))
#define GX_InitTexPreloadRegion(...) (VAQUITA_HERE, GX_InitTexPreloadRegion(__VA_ARGS__))
#define GX_InitTlutRegion(...) (VAQUITA_HERE, GX_InitTlutRegion(__VA_ARGS__))
#define GX_LoadTexObj(...) (VAQUITA_HERE, GX_LoadTexObj(__VA_ARGS__))
#define GX_LoadTexObjPreloaded(...) (VAQUITA_HERE, GX_LoadTexObjPreloaded(__VA_ARGS__))
#endif
