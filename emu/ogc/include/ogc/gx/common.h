/* What several parts of GX share. */
#pragma once

#include <ogc/gu.h>
#include <vaquita_homebrew.h>

/* Strict C does not let an array of arrays gain a const. */
#ifdef __cplusplus
#define VAQUITA_CONST const
#else
#define VAQUITA_CONST
#endif

/* Switches. */
#define GX_FALSE 0
#define GX_TRUE 1
#define GX_DISABLE 0
#define GX_ENABLE 1

/* Comparisons; the incoming value is on the left. */
#define GX_NEVER 0
#define GX_LESS 1
#define GX_EQUAL 2
#define GX_LEQUAL 3
#define GX_GREATER 4
#define GX_NEQUAL 5
#define GX_GEQUAL 6
#define GX_ALWAYS 7

typedef struct {
  u8 r, g, b, a;
} GXColor;
