#include "api/controls/text.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <vaquita/api/controls.hpp>

#include "base/parse.hpp"
#include "base/require.hpp"

namespace vaquita {
namespace {

/// Farther than this from the picture, a point is surely a mistake.
constexpr float farthest_point = 10'000;

std::string_view without_margins(std::string_view text) {
  const auto is_space = [](char letter) { return std::isspace(static_cast<u8>(letter)) != 0; };
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

/// Nothing unless the text is `count` finite numbers with commas between them.
std::optional<std::vector<float>> read_numbers(std::string_view text, std::size_t count) {
  std::vector<float> numbers;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t comma = std::min(text.find(',', start), text.size());
    std::string_view word = without_margins(text.substr(start, comma - start));
    if (word.starts_with('+')) word.remove_prefix(1);
    float& number = numbers.emplace_back();
    if (read_real(word, number) != std::errc{} || !std::isfinite(number)) return {};
    start = comma + 1;
  }
  if (numbers.size() != count) return {};
  return numbers;
}

bool all_within(const std::vector<float>& numbers, float least, float most) {
  return std::ranges::all_of(numbers, [&](float n) { return n >= least && n <= most; });
}

float read_number(std::string_view text, NumberRange range, bool whole) {
  const auto number = read_numbers(text, 1);
  require(number && all_within(*number, range.min, range.max) &&
              (!whole || number->front() == std::floor(number->front())),
          "expected a {}number from {} to {}, not '{}'", whole ? "whole " : "", range.min,
          range.max, text);
  return number->front();
}

bool read_toggle(std::string_view text) {
  const std::string word = api::canonical_name(text);
  if (word == "on" || word == "true" || word == "yes" || word == "1") return true;
  require(word == "off" || word == "false" || word == "no" || word == "0",
          "expected on or off, not '{}'", text);
  return false;
}

u32 read_choice(std::string_view text, const std::vector<std::string>& choices) {
  const auto found = std::ranges::find(choices, api::canonical_name(text), api::canonical_name);
  require(found != choices.end(), "expected {}, not '{}'",
          fmt::format("{}", fmt::join(choices, "|")), text);
  return static_cast<u32>(found - choices.begin());
}

Color read_color(std::string_view text) {
  if (const auto parts = read_numbers(text, 3); parts && all_within(*parts, 0, 1))
    return {(*parts)[0], (*parts)[1], (*parts)[2]};
  constexpr std::size_t digit_count = 6;
  std::string_view digits = text;
  if (digits.starts_with('#')) digits.remove_prefix(1);
  if (digits.starts_with("0x") || digits.starts_with("0X")) digits.remove_prefix(2);
  u32 hex = 0;
  const char* end = digits.data() + digits.size();
  require(digits.size() == digit_count && std::from_chars(digits.data(), end, hex, 16).ptr == end,
          "expected a colour as RRGGBB, or as R,G,B from 0 to 1, not '{}'", text);
  return rgb(hex);
}

Vec3 read_direction(std::string_view text) {
  const auto parts = read_numbers(text, 3);
  const Vec3 direction = parts ? Vec3{(*parts)[0], (*parts)[1], (*parts)[2]} : Vec3{};
  require(std::isnormal(length(direction)), "expected a direction as X,Y,Z, not '{}'", text);
  return direction;
}

Vec2 read_point(std::string_view text) {
  const auto parts = read_numbers(text, 2);
  require(parts && all_within(*parts, -farthest_point, farthest_point),
          "expected a point as X,Y, within {} pixels of the corner, not '{}'", farthest_point,
          text);
  return {(*parts)[0], (*parts)[1]};
}

}  // namespace

std::string api::canonical_name(std::string_view name) {
  std::string spelled(without_margins(name));
  for (char& letter : spelled) {
    const bool joins = letter == '_' || letter == ' ';
    letter = joins ? '-' : static_cast<char>(std::tolower(static_cast<u8>(letter)));
  }
  return spelled;
}

Control::Value Control::parse(std::string_view text) const {
  text = without_margins(text);
  switch (kind) {
    case Kind::number:
    case Kind::integer:
      return read_number(text, range, kind == Kind::integer);
    case Kind::toggle:
      return read_toggle(text);
    case Kind::choice:
      return read_choice(text, choices);
    case Kind::color:
      return read_color(text);
    case Kind::direction:
      return read_direction(text);
    case Kind::point:
      return read_point(text);
  }
  return initial;
}

std::string Control::format(const Value& value) const {
  if (const auto* on = std::get_if<bool>(&value)) return *on ? "on" : "off";
  if (const auto* index = std::get_if<u32>(&value)) return choices.at(*index);
  if (const auto* point = std::get_if<Vec2>(&value))
    return fmt::format("{},{}", point->x, point->y);
  if (const auto* way = std::get_if<Vec3>(&value))
    return fmt::format("{},{},{}", way->x, way->y, way->z);
  if (const auto* color = std::get_if<Color>(&value)) {
    const Rgba8 bytes = color->to_rgba8();
    return fmt::format("{:02X}{:02X}{:02X}", bytes.r, bytes.g, bytes.b);
  }
  return fmt::format("{}", std::get<float>(value));
}

/// Three digits are enough to follow a formula, but a large whole number keeps all of its own.
std::string Controls::term(double number) {
  if (std::abs(number) >= 100) return fmt::format("{:.0f}", number);
  return fmt::format("{:.3g}", number == 0 ? 0 : number);
}

std::string Controls::term(Vec3 vector) {
  const auto rounded = [](float part) { return term(std::round(part * 100) / 100); };
  return fmt::format("({}, {}, {})", rounded(vector.x), rounded(vector.y), rounded(vector.z));
}

std::string Controls::term(Color color) { return term(Vec3{color.r, color.g, color.b}); }

}  // namespace vaquita
