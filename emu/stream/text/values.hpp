// Parses and prints numbers and the values of fields.
#pragma once

#include <array>
#include <charconv>

#include "gx/catalog.hpp"
#include "stream/text/lexer.hpp"

namespace vaquita::text {

/// Decimal, or hexadecimal after "0x".
s64 parse_integer(std::string_view word, s64 least, s64 most);
inline u32 parse_natural(std::string_view word, u32 most = UINT32_MAX) {
  return static_cast<u32>(parse_integer(word, 0, most));
}
double parse_real(std::string_view word);
/// Parses a float and returns its bits. A hexadecimal word gives those bits directly.
u32 parse_float_bits(std::string_view word);

/// A real number takes the fewest digits that read back the same.
template <class Number>
void print_number(std::string& out, Number number) {
  std::array<char, 32> digits{};
  out.append(digits.data(),
             std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr);
}
void print_hex(std::string& out, u32 number, int digits);
void print_float_bits(std::string& out, u32 bits);

/// A field as the text spells it: its value there is (bits + offset) * unit.
struct FieldSyntax {
  FieldInfo info;
  u32 offset = 0;
  u32 unit = 1;
  bool printed = true;  ///< False for an alternative spelling, which is read but never written.
};

/// Returns the field's bits, not yet shifted to their place in the register.
u32 parse_value(const FieldSyntax& field, std::string_view word);
void print_value(std::string& out, const FieldSyntax& field, u32 bits);

/// "name=value", or the bare name of a flag.
struct Setting {
  const FieldSyntax& field;
  u32 bits = 0;
};
Setting read_setting(Lexer& lexer, std::span<const FieldSyntax> fields);

/// Reads the settings that end a statement, and gives them in the order of `fields`.
template <std::size_t Count>
std::array<std::optional<u32>, Count> read_options(Lexer& lexer,
                                                   const std::array<FieldSyntax, Count>& fields) {
  std::array<std::optional<u32>, Count> values;
  while (lexer.more_on_line() && !is_numeric(lexer.peek())) {
    const Setting setting = read_setting(lexer, fields);
    values[&setting.field - fields.data()] = setting.bits;
  }
  return values;
}

constexpr FieldSyntax natural_field(std::string_view name, int width, u32 offset = 0) {
  return {{name, FieldKind::natural, 0, width, {}}, offset};
}
constexpr FieldSyntax flag_field(std::string_view name) {
  return {{name, FieldKind::flag, 0, 1, {}}};
}
constexpr FieldSyntax choice_field(std::string_view name, std::span<const std::string_view> names,
                                   int width) {
  return {{name, FieldKind::enumeration, 0, width, names.first(std::size_t{1} << width)}};
}

}  // namespace vaquita::text
