#pragma once

#include <vaquita/base/types.hpp>

namespace vaquita::core {

/// XXH3.
u64 digest(ByteSpan bytes, u64 seed = 0);

template <class T>
u64 digest(std::span<const T> values, u64 seed = 0) {
  return digest(ByteSpan(reinterpret_cast<const u8*>(values.data()), values.size_bytes()), seed);
}

}  // namespace vaquita::core
