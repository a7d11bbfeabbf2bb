/* The MP3 player. Nothing is heard, but a file plays for as long as it does on a console. */
#pragma once

#include <gctypes.h>

/* Nothing is decoded, so a filter is never called. */
struct mad_stream;
struct mad_frame;

VAQUITA_C_BEGIN

void MP3Player_Init(void);
s32 MP3Player_PlayBuffer(const void* file, s32 size,
                         void (*filter)(struct mad_stream*, struct mad_frame*));
s32 MP3Player_PlayFile(void* argument, s32 (*read)(void* argument, void* buffer, s32 size),
                       void (*filter)(struct mad_stream*, struct mad_frame*));
void MP3Player_Stop(void);
bool MP3Player_IsPlaying(void);
void MP3Player_Volume(u32 volume);

VAQUITA_C_END
