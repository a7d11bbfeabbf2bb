/* The remote debugger's stub is not needed: start the program under gdb itself. */
#pragma once

#include <gctypes.h>

#define GDBSTUB_DEVICE_USB 0
#define GDBSTUB_DEVICE_TCP 1
#define GDBSTUB_DEF_CHANNEL 0
#define GDBSTUB_DEF_TCPPORT 2828

VAQUITA_C_BEGIN

void DEBUG_Init(s32 device, s32 channel);

VAQUITA_C_END

/* NOLINTNEXTLINE(bugprone-reserved-identifier) */
#define _break() DEBUG_Init(0, 0)
