/* Callbacks run only inside library calls, so there are no interrupts to hold back. */
#pragma once

#include <gctypes.h>

static inline u32 IRQ_Disable(void) { return 1; }
static inline void IRQ_Restore(u32 level) { (void)level; }
