/* The core, and the Wii's clock rates. */
#pragma once

#include <gccore.h>
#include <sys/types.h>

#define TB_BUS_CLOCK 243000000U
#define TB_CORE_CLOCK 729000000U
#define TB_TIMER_CLOCK (TB_BUS_CLOCK / 4000) /* Ticks in a millisecond. */

#define TB_MSPERSEC 1000
#define TB_USPERSEC 1000000
#define TB_NSPERSEC 1000000000
#define TB_NSPERMS 1000000
#define TB_NSPERUS 1000
