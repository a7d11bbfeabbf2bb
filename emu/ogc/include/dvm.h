/* The volume manager finds no card either. */
#pragma once

#include <fat.h>

#define dvmInitDefault fatInitDefault
