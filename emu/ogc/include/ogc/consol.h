/* The other name of console.h. */
#pragma once

#include <ogc/console.h>
