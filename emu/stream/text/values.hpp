// Numbers and field values, each with its way into text and its way back.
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
/// The bits of a binary32, which a hexadecimal word gives as they are.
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
struct Term {
  FieldInfo field;
  u32 offset = 0;
  u32 unit = 1;
  bool printed = true;  ///< Not so a second spelling of some bits, which is only read.
};

/// The field's bits, shifted down.
u32 parse_value(const Term& term, std::string_view word);
void print_value(std::string& out, const Term& term, u32 bits);

/// "name=value", or the bare name of a flag.
struct Setting {
  const Term& term;
  u32 bits = 0;
};
Setting read_setting(Lexer& lexer, std::span<const Term> terms);

/// Reads the settings that end a statement, and gives them in the order of `terms`.
template <std::size_t Count>
std::array<std::optional<u32>, Count> read_options(Lexer& lexer,
                                                   const std::array<Term, Count>& terms) {
  std::array<std::optional<u32>, Count> values;
  while (lexer.more_on_line() && !is_numeric(lexer.peek())) {
    const Setting setting = read_setting(lexer, terms);
    values[&setting.term - terms.data()] = setting.bits;
  }
  return values;
}

constexpr Term natural_term(std::string_view name, int width, u32 offset = 0) {
  return {{name, FieldKind::natural, 0, width, {}}, offset};
}
constexpr Term flag_term(std::string_view name) { return {{name, FieldKind::flag, 0, 1, {}}}; }
constexpr Term choice_term(std::string_view name, std::span<const std::string_view> names,
                           int width) {
  return {{name, FieldKind::enumeration, 0, width, names.first(std::size_t{1} << width)}};
}

}  // namespace vaquita::text
