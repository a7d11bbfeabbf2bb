/* Holding back the callbacks of the retrace, alarms and sound. */
#pragma once

#include <gctypes.h>

VAQUITA_C_BEGIN

u32 IRQ_Disable(void);
void IRQ_Restore(u32 level);

VAQUITA_C_END
