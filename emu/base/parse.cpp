#include "base/parse.hpp"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <cctype>
#include <charconv>
#include <cmath>

namespace vaquita {
namespace {

[[noreturn]] void refuse_value(std::string_view text, std::string_view expected) {
  throw Error(fmt::format("expected {}, not '{}'", expected, text));
}

char choice_letter(char letter) {
  return letter == '_' ? '-' : static_cast<char>(std::tolower(static_cast<u8>(letter)));
}

template <class Real>
std::errc read_decimal(std::string_view text, Real& number) {
  const char* end = text.data() + text.size();
  const auto parsed = fast_float::from_chars(text.data(), end, number);
  if (parsed.ptr != end) return std::errc::invalid_argument;
  // Version 3 of fast_float rounds to zero or infinity without a word.
  if (parsed.ec == std::errc{} && (number == 0 || std::isinf(number)) &&
      text.find_first_of("123456789") < text.find_first_of("eE"))
    return std::errc::result_out_of_range;
  return parsed.ec;
}

}  // namespace

std::errc read_real(std::string_view text, float& number) { return read_decimal(text, number); }
std::errc read_real(std::string_view text, double& number) { return read_decimal(text, number); }

u64 parse_natural(std::string_view text, u64 lowest, u64 highest) {
  const bool hexadecimal = text.starts_with("0x") || text.starts_with("0X");
  const char* end = text.data() + text.size();
  u64 value = 0;
  const auto parsed =
      std::from_chars(text.data() + (hexadecimal ? 2 : 0), end, value, hexadecimal ? 16 : 10);
  if (parsed.ec == std::errc::invalid_argument || parsed.ptr != end) {
    refuse_value(text, "a whole number, 0 or more");
  }
  if (parsed.ec != std::errc{} || value < lowest || value > highest) {
    refuse_value(text, fmt::format("a number from {} to {}", lowest, highest));
  }
  return value;
}

std::size_t parse_choice(std::string_view text, std::span<const std::string_view> names) {
  const auto found = std::ranges::find_if(names, [&](std::string_view name) {
    return !name.empty() && std::ranges::equal(name, text, {}, choice_letter, choice_letter);
  });
  if (found == names.end()) refuse_value(text, list_choices(names));
  return found - names.begin();
}

std::string list_choices(std::span<const std::string_view> names) {
  std::string list;
  for (const std::string_view name : names) {
    if (!name.empty()) list.append(list.empty() ? "" : "|").append(name);
  }
  std::ranges::transform(list, list.begin(), choice_letter);
  return list;
}

void parse_value(const std::string& text, std::string& value) { value = text; }

void parse_value(const std::string& text, std::filesystem::path& value) {
  if (text.empty()) refuse_value(text, "a file name");
  value = text;
}

void parse_value(const std::string& text, double& value) {
  if (read_real(text, value) != std::errc{} || !std::isfinite(value))
    refuse_value(text, "a number");
}

void parse_value(const std::string& text, Point& value) {
  const std::size_t comma = text.find(',');
  if (comma == std::string::npos) refuse_value(text, "X,Y");
  parse_value(text.substr(0, comma), value.x);
  parse_value(text.substr(comma + 1), value.y);
}

void parse_value(const std::string& text, FrameRange& value) {
  const std::size_t dash = text.find('-');
  const std::string last = dash == std::string::npos ? text : text.substr(dash + 1);
  try {
    value.first = parse_natural(text.substr(0, dash), 0, FrameRange::open_end);
    value.last = last.empty() ? FrameRange::open_end
                              : parse_natural(last, value.first, FrameRange::open_end);
  } catch (const Error&) {
    refuse_value(text, "a frame or a rising range, such as 7, 0-9 or 5-");
  }
}

}  // namespace vaquita
