#include "base/digest.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace vaquita::core {

u64 digest(ByteSpan bytes, u64 seed) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

}  // namespace vaquita::core
