/* The processor. Touching a hardware register ends the program with a message. */
#pragma once

#include <gcutil.h>
#include <ogc/irq.h>

/* NOLINTBEGIN(bugprone-reserved-identifier) */
#define _sync() ((void)0)
#define ppcsync() ((void)0)
#define _CPU_ISR_Disable(level) ((level) = IRQ_Disable())
#define _CPU_ISR_Restore(level) IRQ_Restore(level)
/* NOLINTEND(bugprone-reserved-identifier) */

VAQUITA_C_BEGIN

u32 read32(u32 address);
void write32(u32 address, u32 value);
void mask32(u32 address, u32 clear, u32 set);

VAQUITA_C_END
