/* The AESND mixer. Nothing is heard, but voices last and call back as they do on a console. */
#pragma once

#include <gctypes.h>

#define MAX_VOICES 32
#define SND_BUFFERSIZE 384
#define DSP_STREAMBUFFER_SIZE 1152
#ifdef HW_DOL
#define DSP_DEFAULT_FREQ (54000000.0f / 1124.0f)
#else
#define DSP_DEFAULT_FREQ 48000
#endif

/* Why a voice calls back. */
#define VOICE_STATE_STOPPED 0
#define VOICE_STATE_RUNNING 1
#define VOICE_STATE_STREAM 2

/* Formats and rates. */
#define VOICE_MONO8 0
#define VOICE_STEREO8 1
#define VOICE_MONO16 2
#define VOICE_STEREO16 3
#define VOICE_MONO8_UNSIGNED 4
#define VOICE_STEREO8_UNSIGNED 5
#define VOICE_MONO16_UNSIGNED 6
#define VOICE_STEREO16_UNSIGNED 7
#define VOICE_FREQ32KHZ 32000
#define VOICE_FREQ48KHZ 48000

typedef struct aesndpb_t AESNDPB;
typedef void (*AESNDVoiceCallback)(AESNDPB* voice, u32 state);
typedef void (*AESNDVoiceCallbackArg)(AESNDPB* voice, u32 state, void* argument);
typedef void (*AESNDAudioCallback)(void* output, u32 size);
typedef void (*AESNDAudioCallbackArg)(void* output, u32 size, void* argument);

VAQUITA_C_BEGIN

void AESND_Init(void);
void AESND_Reset(void);
void AESND_Pause(bool paused);
u32 AESND_GetDSPProcessTime(void);
f32 AESND_GetDSPProcessUsage(void);
AESNDAudioCallback AESND_RegisterAudioCallback(AESNDAudioCallback callback);
AESNDAudioCallbackArg AESND_RegisterAudioCallbackWithArg(AESNDAudioCallbackArg callback,
                                                         void* argument);

AESNDPB* AESND_AllocateVoice(AESNDVoiceCallback callback);
AESNDPB* AESND_AllocateVoiceWithArg(AESNDVoiceCallbackArg callback, void* argument);
void AESND_FreeVoice(AESNDPB* voice);
AESNDVoiceCallback AESND_RegisterVoiceCallback(AESNDPB* voice, AESNDVoiceCallback callback);
AESNDVoiceCallbackArg AESND_RegisterVoiceCallbackWithArg(AESNDPB* voice,
                                                         AESNDVoiceCallbackArg callback,
                                                         void* argument);
void AESND_PlayVoice(AESNDPB* voice, u32 format, const void* samples, u32 size, f32 rate, u32 delay,
                     bool loops);
void AESND_SetVoiceBuffer(AESNDPB* voice, const void* samples, u32 size);
void AESND_SetVoiceFormat(AESNDPB* voice, u32 format);
void AESND_SetVoiceFrequency(AESNDPB* voice, f32 rate);
void AESND_SetVoiceVolume(AESNDPB* voice, u16 left, u16 right);
void AESND_SetVoiceDelay(AESNDPB* voice, u32 delay);
void AESND_SetVoiceStop(AESNDPB* voice, bool stopped);
void AESND_SetVoiceMute(AESNDPB* voice, bool muted);
void AESND_SetVoiceLoop(AESNDPB* voice, bool loops);
void AESND_SetVoiceStream(AESNDPB* voice, bool streams);

VAQUITA_C_END
