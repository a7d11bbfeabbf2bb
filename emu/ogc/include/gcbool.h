/* BOOL, TRUE and FALSE. */
#pragma once

#include <gctypes.h>
