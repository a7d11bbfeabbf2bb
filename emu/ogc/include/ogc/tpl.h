/* Textures from TPL files. On success, opening a file returns 1 and the other calls return 0. They
   all return -1 on failure. */
#pragma once

#include <ogc/gx.h>

typedef void* FHANDLE;

typedef struct {
  int type;
  int ntextures;
  void* texdesc;
  FHANDLE tpl_file; /* Null for a file in memory. */
} TPLFile;

VAQUITA_C_BEGIN

s32 TPL_OpenTPLFromMemory(TPLFile* file, const void* data, u32 size);
s32 TPL_OpenTPLFromFile(TPLFile* file, const char* path);
void TPL_CloseTPLFile(TPLFile* file);
s32 TPL_GetTextureInfo(const TPLFile* file, s32 id, u32* format, u16* width, u16* height);
s32 TPL_GetTexture(const TPLFile* file, s32 id, GXTexObj* object);
s32 TPL_GetTextureCI(const TPLFile* file, s32 id, GXTexObj* object, GXTlutObj* palette,
                     u8 tlut_name);

VAQUITA_C_END

#ifndef VAQUITA_NO_CALL_SITES
#define TPL_OpenTPLFromMemory(...) (VAQUITA_HERE, TPL_OpenTPLFromMemory(__VA_ARGS__))
#define TPL_CloseTPLFile(...) (VAQUITA_HERE, TPL_CloseTPLFile(__VA_ARGS__))
#define TPL_GetTexture(...) (VAQUITA_HERE, TPL_GetTexture(__VA_ARGS__))
#define TPL_GetTextureCI(...) (VAQUITA_HERE, TPL_GetTextureCI(__VA_ARGS__))
#endif
