// The player of MOD tunes, without the tunes. Evidence: libogc's gcmodplay.c.
#include <gcmodplay.h>

#include <algorithm>

extern "C" {

void MODPlay_Init(MODPlay* player) {
  *player = {};
  player->bits = player->stereo = TRUE;
  player->playfreq = 48'000;
}

s32 MODPlay_SetFrequency(MODPlay* player, u32 rate) {
  if (rate != 32'000 && rate != 48'000) return -1;
  player->playfreq = rate;
  return 0;
}

void MODPlay_SetStereo(MODPlay* player, BOOL stereo) { player->stereo = stereo; }

void MODPlay_SetVolume(MODPlay* player, s32 music, s32 effects) {
  constexpr s32 loudest = 64;
  player->mod.musicvolume = std::clamp(music, 0, loudest);
  player->mod.sfxvolume = std::clamp(effects, 0, loudest);
}

s32 MODPlay_SetMOD(MODPlay* player, const void* tune) {
  MODPlay_Unload(player);
  player->mod.modraw = static_cast<const u8*>(tune);
  return 0;
}

void MODPlay_Unload(MODPlay* player) {
  MODPlay_Stop(player);
  player->mod.modraw = nullptr;
}

s32 MODPlay_AllocSFXChannels(MODPlay* player, u32 count) {
  if (!player->mod.modraw) return -1;
  player->numSFXChans = count;
  return 0;
}

s32 MODPlay_TriggerNote(MODPlay* player, u32 channel, u8 /*instrument*/, u16 /*rate*/,
                        u8 /*volume*/) {
  return player->mod.modraw && channel < player->numSFXChans ? 0 : -1;
}

s32 MODPlay_Start(MODPlay* player) {
  if (player->playing || !player->mod.modraw) return -1;
  player->playing = TRUE;
  return 0;
}

s32 MODPlay_Stop(MODPlay* player) {
  if (!player->playing) return -1;
  player->playing = FALSE;
  return 0;
}

s32 MODPlay_Pause(MODPlay* player, BOOL paused) {
  if (!player->playing) return -1;
  player->paused = paused;
  return 0;
}

}  // extern "C"
