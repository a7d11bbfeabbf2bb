#pragma once

#include <vaquita/types.hpp>

namespace vaquita::core {

/// XXH3, by the machine's best vector instructions.
u64 digest(ByteSpan bytes, u64 seed = 0);

}  // namespace vaquita::core
