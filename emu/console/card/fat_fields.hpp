// FAT's structures have their fields at fixed offsets, with the low byte first.
#pragma once

#include <string_view>
#include <vaquita/base/types.hpp>

namespace vaquita::console::fat {

inline void put16(std::span<u8> bytes, std::size_t offset, u32 value) {
  bytes[offset] = static_cast<u8>(value);
  bytes[offset + 1] = static_cast<u8>(value >> 8);
}

inline void put32(std::span<u8> bytes, std::size_t offset, u32 value) {
  put16(bytes, offset, value);
  put16(bytes, offset + 2, value >> 16);
}

inline void put_text(std::span<u8> bytes, std::size_t offset, std::string_view text) {
  std::ranges::copy(text, bytes.subspan(offset).begin());
}

}  // namespace vaquita::console::fat
