/* Arranges rows of pixels into the tiles of a texture. */
#pragma once

#include <gctypes.h>
#include <vaquita_homebrew.h>

VAQUITA_C_BEGIN

/* Takes rows of host-order RGB565 words, 512 pixels apart, and writes a texture. Both sides are
 * multiples of 4. */
void MakeTexture565(const void* rows, void* texels, s32 width, s32 height);

VAQUITA_C_END

#ifndef VAQUITA_NO_CALL_SITES
#define MakeTexture565(...) (VAQUITA_HERE, MakeTexture565(__VA_ARGS__))
#endif
