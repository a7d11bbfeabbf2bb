/* The serial interface: what is plugged into the ports for GameCube controllers. */
#pragma once

#include <gctypes.h>

/* Ports. */
#define SI_CHAN0 0
#define SI_CHAN1 1
#define SI_CHAN2 2
#define SI_CHAN3 3
#define SI_MAX_CHAN 4
#define SI_CHAN_BIT(channel) (0x80000000 >> (channel))
#define SI_CHAN0_BIT SI_CHAN_BIT(0)
#define SI_CHAN1_BIT SI_CHAN_BIT(1)
#define SI_CHAN2_BIT SI_CHAN_BIT(2)
#define SI_CHAN3_BIT SI_CHAN_BIT(3)

/* Errors. */
#define SI_ERROR_UNDER_RUN 0x0001
#define SI_ERROR_OVER_RUN 0x0002
#define SI_ERROR_COLLISION 0x0004
#define SI_ERROR_NO_RESPONSE 0x0008
#define SI_ERROR_WRST 0x0010
#define SI_ERROR_RDST 0x0020
#define SI_ERROR_UNKNOWN 0x0040
#define SI_ERROR_BUSY 0x0080

/* The bits of a device's type, and then the devices. */
#define SI_TYPE_MASK 0x18000000u
#define SI_TYPE_N64 0x00000000u
#define SI_TYPE_DOLPHIN 0x08000000u
#define SI_TYPE_GC 0x08000000u
#define SI_GC_WIRELESS 0x80000000u
#define SI_GC_NOMOTOR 0x20000000u
#define SI_GC_STANDARD 0x01000000u
#define SI_N64_CONTROLLER 0x05000000u
#define SI_N64_MIC 0x00010000u
#define SI_N64_KEYBOARD 0x00020000u
#define SI_N64_MOUSE 0x02000000u
#define SI_GBA 0x00040000u
#define SI_GC_CONTROLLER 0x09000000u
#define SI_GC_RECEIVER 0x88000000u
#define SI_GC_WAVEBIRD 0x8B100000u
#define SI_GC_KEYBOARD 0x08200000u
#define SI_GC_STEERING 0x08000000u

VAQUITA_C_BEGIN

u32 SI_GetType(s32 channel);
u32 SI_Probe(s32 channel);

VAQUITA_C_END
