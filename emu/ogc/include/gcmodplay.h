/* The player of MOD tunes. Nothing is heard. A tune never ends, so only its switches are kept. */
#pragma once

#include <gctypes.h>

typedef struct {
  struct {
    const u8* modraw;
    s32 musicvolume, sfxvolume;
  } mod;
  BOOL playing, paused, bits, stereo, manual_polling;
  u32 playfreq, numSFXChans;
} MODPlay;

VAQUITA_C_BEGIN

void MODPlay_Init(MODPlay* player);
s32 MODPlay_SetFrequency(MODPlay* player, u32 rate);
void MODPlay_SetStereo(MODPlay* player, BOOL stereo);
void MODPlay_SetVolume(MODPlay* player, s32 music, s32 effects);
s32 MODPlay_SetMOD(MODPlay* player, const void* tune);
void MODPlay_Unload(MODPlay* player);
s32 MODPlay_AllocSFXChannels(MODPlay* player, u32 count);
s32 MODPlay_TriggerNote(MODPlay* player, u32 channel, u8 instrument, u16 rate, u8 volume);
s32 MODPlay_Start(MODPlay* player);
s32 MODPlay_Stop(MODPlay* player);
s32 MODPlay_Pause(MODPlay* player, BOOL paused);

VAQUITA_C_END
