/* The audio interface. Nothing is heard, but its DMA takes the time that it takes on a console. */
#pragma once

#include <gctypes.h>

#define AI_STREAM_STOP 0
#define AI_STREAM_START 1
#define AI_SAMPLERATE_32KHZ 0
#define AI_SAMPLERATE_48KHZ 1

typedef void (*AIDCallback)(void);

VAQUITA_C_BEGIN

void AUDIO_Init(u8* stack);
void AUDIO_SetDSPSampleRate(u8 rate);
u32 AUDIO_GetDSPSampleRate(void);
AIDCallback AUDIO_RegisterDMACallback(AIDCallback callback);
/* The samples are never read, so it does no harm that their address is cut to 32 bits. */
void AUDIO_InitDMA(u32 address, u32 size);
void AUDIO_StartDMA(void);
void AUDIO_StopDMA(void);
u16 AUDIO_GetDMAEnableFlag(void);
u32 AUDIO_GetDMABytesLeft(void);
u32 AUDIO_GetDMALength(void);
u32 AUDIO_GetDMAStartAddr(void);

/* A GameCube can also stream sound from its disc. With no disc, these only keep their settings. */
void AUDIO_SetStreamVolLeft(u8 volume);
u8 AUDIO_GetStreamVolLeft(void);
void AUDIO_SetStreamVolRight(u8 volume);
u8 AUDIO_GetStreamVolRight(void);
void AUDIO_SetStreamSampleRate(u32 rate);
u32 AUDIO_GetStreamSampleRate(void);
void AUDIO_SetStreamPlayState(u32 state);
u32 AUDIO_GetStreamPlayState(void);

VAQUITA_C_END
