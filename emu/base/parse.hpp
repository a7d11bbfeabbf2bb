// Values from the text that users type, in options and scripts. Each parse_value throws Error to
// say what it expected.
#pragma once

#include <concepts>
#include <filesystem>
#include <limits>
#include <optional>
#include <string>
#include <vaquita/base/error.hpp>
#include <vector>

#include "base/names.hpp"

namespace vaquita {

/// Decimal, or hexadecimal after "0x".
u64 parse_natural(std::string_view text, u64 lowest = 0,
                  u64 highest = std::numeric_limits<u64>::max());
/// Reads all of `text` as std::from_chars would, which libc++ has only lately for real numbers.
std::errc read_real(std::string_view text, float& number);
std::errc read_real(std::string_view text, double& number);
/// The index of a name. Case is ignored, and "_" may be written as "-".
std::size_t parse_choice(std::string_view text, std::span<const std::string_view> names);
/// "first|second|third"
std::string list_choices(std::span<const std::string_view> names);

/// "A-B", "A-" or "A". Both ends are included.
struct FrameRange {
  static constexpr std::size_t open_end = std::numeric_limits<std::size_t>::max() - 1;

  std::size_t first = 0;
  std::size_t last = open_end;

  bool contains(std::size_t frame) const { return frame >= first && frame <= last; }
};

void parse_value(const std::string& text, std::string& value);
void parse_value(const std::string& text, std::filesystem::path& value);
void parse_value(const std::string& text, double& value);
void parse_value(const std::string& text, Point& value);  ///< "X,Y"
void parse_value(const std::string& text, FrameRange& value);

/// Takes no negative number, even into a signed type.
template <std::integral Number>
void parse_value(const std::string& text, Number& value) {
  value = static_cast<Number>(parse_natural(text, 0, std::numeric_limits<Number>::max()));
}

template <class Enum>
requires std::is_enum_v<Enum>
void parse_value(const std::string& text, Enum& value) {
  value = static_cast<Enum>(parse_choice(text, names_of<Enum>()));
}

template <class Value>
void parse_value(const std::string& text, std::optional<Value>& value) {
  parse_value(text, value.emplace());
}

}  // namespace vaquita
