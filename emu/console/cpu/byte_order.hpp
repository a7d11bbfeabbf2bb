// Big-endian values in memory, each moved by a single load or store of the host.
#pragma once

#include <bit>
#include <cstring>
#include <vaquita/base/types.hpp>

namespace vaquita::console::gekko {

template <class T>
constexpr T reverse_bytes(T value) {
  if constexpr (sizeof(T) == 2) return __builtin_bswap16(value);
  if constexpr (sizeof(T) == 4) return __builtin_bswap32(value);
  if constexpr (sizeof(T) == 8) return __builtin_bswap64(value);
  return value;
}

template <class T>
T load_big_endian(const u8* bytes) {
  T value;
  std::memcpy(&value, bytes, sizeof(T));
  return std::endian::native == std::endian::big ? value : reverse_bytes(value);
}

template <class T>
void store_big_endian(u8* bytes, T value) {
  if (std::endian::native != std::endian::big) value = reverse_bytes(value);
  std::memcpy(bytes, &value, sizeof(T));
}

}  // namespace vaquita::console::gekko
