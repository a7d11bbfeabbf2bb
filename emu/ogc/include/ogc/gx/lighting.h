/* Colour channels and lights. */
#pragma once

#include <ogc/gx/common.h>

/* Channels. */
#define GX_COLOR0 0
#define GX_COLOR1 1
#define GX_ALPHA0 2
#define GX_ALPHA1 3
#define GX_COLOR0A0 4
#define GX_COLOR1A1 5
#define GX_COLORZERO 6
#define GX_ALPHA_BUMP 7
#define GX_ALPHA_BUMPN 8
#define GX_COLORNULL 0xff

/* Where ambient and material colours come from. */
#define GX_SRC_REG 0
#define GX_SRC_VTX 1

/* Lights, as bits of a mask. */
#define GX_LIGHT0 0x001
#define GX_LIGHT1 0x002
#define GX_LIGHT2 0x004
#define GX_LIGHT3 0x008
#define GX_LIGHT4 0x010
#define GX_LIGHT5 0x020
#define GX_LIGHT6 0x040
#define GX_LIGHT7 0x080
#define GX_MAXLIGHT 0x100
#define GX_LIGHTNULL 0x000

/* Diffuse and attenuation functions. */
#define GX_DF_NONE 0
#define GX_DF_SIGNED 1
#define GX_DF_CLAMP 2
#define GX_AF_SPEC 0
#define GX_AF_SPOT 1
#define GX_AF_NONE 2

/* The fall-off with distance, and the shapes of spots. */
#define GX_DA_OFF 0
#define GX_DA_GENTLE 1
#define GX_DA_MEDIUM 2
#define GX_DA_STEEP 3
#define GX_SP_OFF 0
#define GX_SP_FLAT 1
#define GX_SP_COS 2
#define GX_SP_COS2 3
#define GX_SP_SHARP 4
#define GX_SP_RING1 5
#define GX_SP_RING2 6

/* A light as it lies in the transform unit. */
typedef struct {
  u32 checksum, unused[2]; /* The GPU ignores these. */
  u32 color;
  guVector angle, distance; /* The terms of the two attenuations. */
  guVector position, direction;
} GXLightObj;

VAQUITA_C_BEGIN

void GX_SetNumChans(u8 count);
void GX_SetChanCtrl(s32 channel, u8 enable, u8 ambient_source, u8 material_source, u8 lights,
                    u8 diffuse, u8 attenuation);
void GX_SetChanAmbColor(s32 channel, GXColor color);
void GX_SetChanMatColor(s32 channel, GXColor color);
void GX_InitLightColor(GXLightObj* light, GXColor color);
void GX_InitLightPos(GXLightObj* light, f32 x, f32 y, f32 z);
void GX_InitLightDir(GXLightObj* light, f32 x, f32 y, f32 z);
void GX_InitLightAttnA(GXLightObj* light, f32 a0, f32 a1, f32 a2);
void GX_InitLightAttnK(GXLightObj* light, f32 k0, f32 k1, f32 k2);
void GX_InitLightAttn(GXLightObj* light, f32 a0, f32 a1, f32 a2, f32 k0, f32 k1, f32 k2);
void GX_InitLightSpot(GXLightObj* light, f32 cutoff_degrees, u8 shape);
void GX_InitLightDistAttn(GXLightObj* light, f32 distance, f32 brightness, u8 falloff);
void GX_InitSpecularDirHA(GXLightObj* light, f32 x, f32 y, f32 z, f32 half_x, f32 half_y,
                          f32 half_z);
void GX_InitSpecularDir(GXLightObj* light, f32 x, f32 y, f32 z);
void GX_LoadLightObj(const GXLightObj* light, u8 id);
void GX_LoadLightObjIdx(u32 index, u8 id);

VAQUITA_C_END

#define VAQUITA_XYZ(vector) \
  ((const f32*)(vector))[0], ((const f32*)(vector))[1], ((const f32*)(vector))[2]
#define GX_InitLightPosv(light, place) GX_InitLightPos(light, VAQUITA_XYZ(place))
#define GX_InitLightDirv(light, way) GX_InitLightDir(light, VAQUITA_XYZ(way))
#define GX_InitSpecularDirv(light, way) GX_InitSpecularDir(light, VAQUITA_XYZ(way))
#define GX_InitSpecularDirHAv(light, way, half) \
  GX_InitSpecularDirHA(light, VAQUITA_XYZ(way), VAQUITA_XYZ(half))
#define GX_InitLightShininess(light, power) \
  GX_InitLightAttn(light, 0, 0, 1, 0.5F * (power), 0, 1 - 0.5F * (power))

#ifndef VAQUITA_NO_CALL_SITES
#define GX_LoadLightObjIdx(...) (VAQUITA_HERE, GX_LoadLightObjIdx(__VA_ARGS__))
#define GX_SetNumChans(...) (VAQUITA_HERE, GX_SetNumChans(__VA_ARGS__))
#define GX_SetChanCtrl(...) (VAQUITA_HERE, GX_SetChanCtrl(__VA_ARGS__))
#define GX_SetChanAmbColor(...) (VAQUITA_HERE, GX_SetChanAmbColor(__VA_ARGS__))
#define GX_SetChanMatColor(...) (VAQUITA_HERE, GX_SetChanMatColor(__VA_ARGS__))
#define GX_InitLightSpot(...) (VAQUITA_HERE, GX_InitLightSpot(__VA_ARGS__))
#define GX_InitLightDistAttn(...) (VAQUITA_HERE, GX_InitLightDistAttn(__VA_ARGS__))
#define GX_LoadLightObj(...) (VAQUITA_HERE, GX_LoadLightObj(__VA_ARGS__))
#endif
