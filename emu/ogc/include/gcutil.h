/* Attributes and bit fields. */
#pragma once

#include <gctypes.h>

#define ATTRIBUTE_ALIGN(bytes) __attribute__((aligned(bytes)))
#define ATTRIBUTE_PACKED __attribute__((packed))

/* NOLINTBEGIN(bugprone-reserved-identifier) */
#define _SHIFTL(value, shift, width) ((u32)(value) % (1U << (width)) << (shift))
#define _SHIFTR(word, shift, width) (((u32)(word) >> (shift)) % (1U << (width)))
/* NOLINTEND(bugprone-reserved-identifier) */
