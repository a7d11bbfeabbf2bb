/* No USB Gecko is plugged in. What is sent to it all the same goes to standard output. */
#pragma once

#include <gctypes.h>

/* The slots that it could be in. */
#define EXI_CHANNEL_0 0
#define EXI_CHANNEL_1 1

VAQUITA_C_BEGIN

int usb_isgeckoalive(s32 channel);
void usb_flush(s32 channel);
int usb_sendbuffer(s32 channel, const void* text, int size);

VAQUITA_C_END

#define usb_sendbuffer_safe usb_sendbuffer
