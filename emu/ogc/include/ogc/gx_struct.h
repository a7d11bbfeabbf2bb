/* A video mode. */
#pragma once

#include <gctypes.h>

typedef struct {
  u32 viTVMode;
  u16 fbWidth, efbHeight, xfbHeight;
  u16 viXOrigin, viYOrigin, viWidth, viHeight; /* The picture's place on the screen. */
  u32 xfbMode;
  u8 field_rendering;
  u8 aa;
  u8 sample_pattern[12][2];
  u8 vfilter[7];
} GXRModeObj;
