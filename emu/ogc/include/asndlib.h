/* The ASND mixer. Nothing is heard, but voices last and call back as they do on a console. */
#pragma once

#include <gctypes.h>

#define ASND_LIB 0x100
#define SND_LIB (ASND_LIB + 2)
#define MAX_SND_VOICES 16

/* Results, and then the states of a voice. */
#define SND_OK 0
#define SND_INVALID (-1)
#define SND_ISNOTASONGVOICE (-2)
#define SND_BUSY 1
#define SND_UNUSED 0
#define SND_WORKING 1
#define SND_WAITING 2

/* Formats. */
#define VOICE_MONO_8BIT 0
#define VOICE_MONO_16BIT 1
#define VOICE_MONO_16BIT_BE 1
#define VOICE_STEREO_8BIT 2
#define VOICE_STEREO_16BIT 3
#define VOICE_STEREO_16BIT_BE 3
#define VOICE_MONO_8BIT_U 4
#define VOICE_MONO_16BIT_LE 5
#define VOICE_STEREO_8BIT_U 6
#define VOICE_STEREO_16BIT_LE 7

/* Volumes, and pitches in samples a second. */
#define MIN_VOLUME 0
#define MID_VOLUME 127
#define MAX_VOLUME 255
#define MIN_PITCH 1
#define F44100HZ_PITCH 44100
#define MAX_PITCH 144000
#define INIT_RATE_48000

/* The semitones of an octave, by both sets of names. */
enum {
  NOTE_DO = 0,
  NOTE_DOs,
  NOTE_REb = NOTE_DOs,
  NOTE_RE,
  NOTE_REs,
  NOTE_MIb = NOTE_REs,
  NOTE_MI,
  NOTE_FA,
  NOTE_FAs,
  NOTE_SOLb = NOTE_FAs,
  NOTE_SOL,
  NOTE_SOLs,
  NOTE_LAb = NOTE_SOLs,
  NOTE_LA,
  NOTE_LAs,
  NOTE_SIb = NOTE_LAs,
  NOTE_SI
};
enum {
  NOTE_C = 0,
  NOTE_Cs,
  NOTE_Db = NOTE_Cs,
  NOTE_D,
  NOTE_Ds,
  NOTE_Eb = NOTE_Ds,
  NOTE_E,
  NOTE_F,
  NOTE_Fs,
  NOTE_Gb = NOTE_Fs,
  NOTE_G,
  NOTE_Gs,
  NOTE_Ab = NOTE_Gs,
  NOTE_A,
  NOTE_As,
  NOTE_Bb = NOTE_As,
  NOTE_B
};
#define NOTE(note, octave) ((note) + 12 * (octave))

typedef void (*ASNDVoiceCallback)(s32 voice);

VAQUITA_C_BEGIN

/* Earlier versions of libogc had no prototype here, and many programs in C pass an argument. */
void ASND_Init();
void ASND_End(void);
void ASND_Pause(s32 paused);
s32 ASND_Is_Paused(void);
u32 ASND_GetTime(void);
void ASND_SetTime(u32 milliseconds);
u32 ASND_GetSampleCounter(void);
u32 ASND_GetSamplesPerTick(void);
s32 ASND_GetAudioRate(void);
void ASND_SetCallback(void (*callback)(void));
u32 ASND_GetDSP_PercentUse(void);
u32 ASND_GetDSP_ProcessTime(void);

s32 ASND_SetVoice(s32 voice, s32 format, s32 pitch, s32 delay, void* samples, s32 size,
                  s32 left_volume, s32 right_volume, ASNDVoiceCallback callback);
s32 ASND_SetInfiniteVoice(s32 voice, s32 format, s32 pitch, s32 delay, void* samples, s32 size,
                          s32 left_volume, s32 right_volume);
s32 ASND_AddVoice(s32 voice, void* samples, s32 size);
s32 ASND_StopVoice(s32 voice);
s32 ASND_PauseVoice(s32 voice, s32 paused);
s32 ASND_ChangePitchVoice(s32 voice, s32 pitch);
s32 ASND_ChangeVolumeVoice(s32 voice, s32 left_volume, s32 right_volume);
s32 ASND_StatusVoice(s32 voice);
s32 ASND_GetFirstUnusedVoice(void);
u32 ASND_GetTickCounterVoice(s32 voice);
u32 ASND_GetTimerVoice(s32 voice);
s32 ASND_TestPointer(s32 voice, void* samples);
s32 ASND_TestVoiceBufferReady(s32 voice);
int ANote2Freq(int note, int base_pitch, int base_note);

VAQUITA_C_END

/* The names that the library had before. */
#define Note2Freq ANote2Freq
#define SND_Init ASND_Init
#define SND_End ASND_End
#define SND_Pause ASND_Pause
#define SND_Is_Paused ASND_Is_Paused
#define SND_GetTime ASND_GetTime
#define SND_GetSampleCounter ASND_GetSampleCounter
#define SND_GetSamplesPerTick ASND_GetSamplesPerTick
#define SND_SetTime ASND_SetTime
#define SND_SetCallback ASND_SetCallback
#define SND_GetAudioRate ASND_GetAudioRate
#define SND_SetVoice ASND_SetVoice
#define SND_AddVoice ASND_AddVoice
#define SND_StopVoice ASND_StopVoice
#define SND_PauseVoice ASND_PauseVoice
#define SND_StatusVoice ASND_StatusVoice
#define SND_GetFirstUnusedVoice ASND_GetFirstUnusedVoice
#define SND_ChangePitchVoice ASND_ChangePitchVoice
#define SND_ChangeVolumeVoice ASND_ChangeVolumeVoice
#define SND_GetTickCounterVoice ASND_GetTickCounterVoice
#define SND_GetTimerVoice ASND_GetTimerVoice
#define SND_TestPointer ASND_TestPointer
