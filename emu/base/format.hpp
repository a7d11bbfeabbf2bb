// Small pieces of text that several layers print.
#pragma once

#include <fmt/format.h>

#include <string>
#include <vaquita/base/types.hpp>

namespace vaquita {

/// "210,000"
inline std::string with_commas(u64 number) {
  if (number < 1000) return std::to_string(number);
  return fmt::format("{},{:03}", with_commas(number / 1000), number % 1000);
}

/// Shows control characters as escapes, so that no file name can break a line or steer a terminal.
inline std::string printable(std::string_view text) {
  std::string result;
  for (const char letter : text) {
    const auto code = static_cast<u8>(letter);
    result += code < ' ' || code == 0x7F ? fmt::format("\\x{:02x}", code) : std::string(1, letter);
  }
  return result;
}

/// "frame_0007.png"
inline std::string frame_file_name(std::size_t number, std::string_view prefix = "frame") {
  return fmt::format("{}_{:04}.png", prefix, number);
}

}  // namespace vaquita
