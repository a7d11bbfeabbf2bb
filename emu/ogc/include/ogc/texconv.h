/* Arranges rows of pixels into the tiles of a texture. */
#pragma once

#include <gctypes.h>

VAQUITA_C_BEGIN

/* Takes rows of host-order RGB565 words, and writes a texture. Both sides are multiples of 4. */
void MakeTexture565(const void* rows, void* texels, s32 width, s32 height);

VAQUITA_C_END
