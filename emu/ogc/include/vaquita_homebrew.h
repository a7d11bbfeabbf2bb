/* What Vaquita adds to libogc. Guard uses of it with #ifdef VAQUITA. */
#pragma once

#include <gctypes.h>

VAQUITA_C_BEGIN

/* Says that memory which the GPU reads holds host-order words of 2 or 4 bytes, or with 1, that it
   is in the console's order already. That overrides what its format suggests, until another
   declaration covers it or its heap block is freed. */
void vaquita_declare_words(const void* data, size_t size, u32 word_size);

/* The rest serves the macros of the other headers. */
void vaquita_at(const char* file, int line);
#define VAQUITA_HERE vaquita_at(__FILE__, __LINE__)
void vaquita_begin(u8 primitive, u8 format, u32 count);
void vaquita_write_pipe(u32 bits, u32 size);
u32 vaquita_to_physical(const volatile void* pointer);
void* vaquita_from_physical(uintptr_t address);
void* vaquita_uncached(const volatile void* pointer);

VAQUITA_C_END
