#pragma once

#include <vaquita/base/error.hpp>
#include <vaquita/stream/gxs.hpp>

#include "support/catch.hpp"

namespace vaquita::test {

inline std::string as_hex(ByteSpan bytes) {
  std::string digits;
  for (const u8 byte : bytes) digits += fmt::format("{:02x}", byte);
  return digits;
}

/// Hexadecimal digits may be spaced out to show their fields.
inline std::string unspaced(std::string digits) {
  std::erase(digits, ' ');
  return digits;
}

inline std::string assembled(std::string_view text) {
  return as_hex(assemble(text).frames.at(0).commands);
}

}  // namespace vaquita::test
