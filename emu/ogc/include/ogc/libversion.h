/* The version of libogc whose interface this is. */
#pragma once

/* NOLINTBEGIN(bugprone-reserved-identifier) */
#define _V_MAJOR_ 3
#define _V_MINOR_ 0
#define _V_PATCH_ 0
#define _V_STRING "Vaquita, as libogc 3.0.0"
/* NOLINTEND(bugprone-reserved-identifier) */
