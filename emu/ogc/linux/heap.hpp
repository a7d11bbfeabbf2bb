// The program's heap. The linker sends its calls of malloc, memalign, new[] and their kin here, on
// their way to the C library or to a sanitiser.
#pragma once

#include <vector>

#include "analysis/hazards/heap_blocks.hpp"

namespace vaquita::ogc {

/// A block that is aligned for the GPU starts as zeros, except for this in its last byte. So any
/// change to it is the program's, and even a memset to zero shows as one.
inline constexpr u8 last_byte_of_new_block = 1;

/// Nothing for memory from `new` without brackets, or from a shared library's own call of malloc.
std::optional<hazards::HeapBlock> find_heap_block(const void* byte);

/// The blocks that have been allocated since the last call, and are still there.
std::vector<hazards::HeapBlock> take_new_heap_blocks();

}  // namespace vaquita::ogc
