#include "stream/text/values.hpp"

#include <fmt/format.h>

#include <cmath>

#include "base/parse.hpp"

namespace vaquita::text {
namespace {

constexpr u32 plain_nan = 0x7FC0'0000;
constexpr std::array<std::string_view, 2> flag_names{"off", "on"};

bool is_hex(std::string_view word) { return spells(word.substr(0, 2), "0x"); }

std::errc read_whole(std::string_view digits, u32& number, int base) {
  const char* end = digits.data() + digits.size();
  const auto result = std::from_chars(digits.data(), end, number, base);
  return result.ptr == end ? result.ec : std::errc::invalid_argument;
}

template <class Real>
Real parse_decimal(std::string_view word) {
  Real number{};
  const std::errc problem = read_real(word.substr(word.starts_with('+') ? 1 : 0), number);
  if (problem == std::errc{}) return number;
  throw SyntaxError(word, problem == std::errc::result_out_of_range
                              ? in_quotes(word) + " is out of a float's range"
                              : "expected a number such as -1.5, but found " + in_quotes(word));
}

std::span<const std::string_view> value_names(const FieldInfo& info) {
  return info.kind == FieldKind::flag ? flag_names : info.enumerators;
}

u32 parse_name(const FieldInfo& info, std::string_view word) {
  const auto names = value_names(info);
  for (u32 value = 0; value < names.size(); ++value) {
    if (!word.empty() && spells(word, names[value])) return value;
  }
  throw_unknown(info.name, word, names);
}

}  // namespace

s64 parse_integer(std::string_view word, s64 least, s64 most) {
  const bool negative = word.starts_with('-');
  const std::string_view digits = word.substr(negative || word.starts_with('+') ? 1 : 0);
  u32 magnitude = 0;
  const std::errc problem = is_hex(digits) ? read_whole(digits.substr(2), magnitude, 16)
                                           : read_whole(digits, magnitude, 10);
  const s64 number = negative ? -s64{magnitude} : s64{magnitude};
  if (problem != std::errc{} || number < least || number > most) {
    throw SyntaxError(word, fmt::format("expected a whole number from {} to {}, but found {}",
                                        least, most, in_quotes(word)));
  }
  return number;
}

double parse_real(std::string_view word) { return parse_decimal<double>(word); }

u32 parse_float_bits(std::string_view word) {
  if (is_hex(word)) return parse_natural(word);
  return spells(word, "nan") ? plain_nan : std::bit_cast<u32>(parse_decimal<float>(word));
}

void print_hex(std::string& out, u32 number, int digits) {
  fmt::format_to(std::back_inserter(out), "0x{:0{}x}", number, digits);
}

void print_float_bits(std::string& out, u32 bits) {
  const auto value = std::bit_cast<float>(bits);
  // No decimal keeps a NaN's payload, and a subnormal is more likely some other kind of data.
  if (bits == plain_nan) {
    out += "nan";
  } else if (std::isnan(value) || std::fpclassify(value) == FP_SUBNORMAL) {
    print_hex(out, bits, 8);
  } else {
    print_number(out, value);
  }
}

u32 parse_value(const FieldSyntax& field, std::string_view word) {
  const FieldInfo& info = field.info;
  const s64 most = low_bits(info.width);
  if (info.kind == FieldKind::real) return parse_float_bits(word) >> (32 - info.width);
  if (info.kind == FieldKind::integer) {
    return static_cast<u32>(parse_integer(word, -most / 2 - 1, most / 2) & most);
  }
  if (info.kind != FieldKind::natural && !is_numeric(word)) return parse_name(info, word);
  const s64 value =
      parse_integer(word, field.offset * field.unit, (most + field.offset) * field.unit);
  if (value % field.unit != 0) {
    throw SyntaxError(word, fmt::format("{} must be a multiple of {}", info.name, field.unit));
  }
  return static_cast<u32>(value / field.unit - field.offset);
}

void print_value(std::string& out, const FieldSyntax& field, u32 bits) {
  const FieldInfo& info = field.info;
  const auto names = value_names(info);
  const u32 value = (bits + field.offset) * field.unit;
  if (info.kind == FieldKind::real) {
    print_float_bits(out, bits << (32 - info.width));
  } else if (info.kind == FieldKind::integer) {
    print_number(out, sign_extend(bits, info.width));
  } else if (bits < names.size() && !names[bits].empty()) {
    out += names[bits];
  } else if (info.width >= 24 || info.name == "address") {
    print_hex(out, value, 1);
  } else {
    print_number(out, value);
  }
}

Setting read_setting(Lexer& lexer, std::span<const FieldSyntax> fields) {
  const std::string_view name = lexer.take("a field");
  for (const FieldSyntax& field : fields) {
    if (!spells(name, field.info.name)) continue;
    if (lexer.accept("=")) return {field, parse_value(field, lexer.take("a value after '='"))};
    if (field.info.kind == FieldKind::flag) return {field, 1};
    throw SyntaxError(lexer.end_of_last(), "expected '=' and a value");
  }
  std::vector<std::string_view> names;
  for (const FieldSyntax& field : fields) names.push_back(field.info.name);
  throw_unknown("field", name, names);
}

}  // namespace vaquita::text
