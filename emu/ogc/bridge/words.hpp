// Conversion between the host's byte order and the console's.
#pragma once

#include <algorithm>
#include <bit>
#include <vaquita/base/types.hpp>
#include <vector>

namespace vaquita::ogc {

static_assert(std::endian::native == std::endian::little);

/// Where byte `offset` of `size` lies in the other order. A last part of a word stays as it is.
constexpr std::size_t exchanged_offset(std::size_t offset, std::size_t size, u32 word) {
  return (offset | (word - 1)) < size ? offset ^ (word - 1) : offset;
}

/// Copies words of 1, 2 or 4 bytes from either order to the other.
inline void copy_words(ByteSpan source, u8* destination, u32 word) {
  if (word == 1) {
    std::copy_n(source.data(), source.size(), destination);
    return;
  }
  for (std::size_t offset = 0; offset < source.size(); ++offset)
    destination[offset] = source[exchanged_offset(offset, source.size(), word)];
}

inline std::vector<u8> exchanged(ByteSpan source, u32 word) {
  std::vector<u8> bytes(source.size());
  copy_words(source, bytes.data(), word);
  return bytes;
}

}  // namespace vaquita::ogc
