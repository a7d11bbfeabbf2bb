/* The volume manager. As in fat.h, there is no SD card to mount. */
#pragma once

#include <fat.h>

#define dvmInitDefault fatInitDefault
