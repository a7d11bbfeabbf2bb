#include "stream/text/describe.hpp"

#include "stream/text/printer.hpp"

namespace vaquita {

std::string describe(const Command& command) {
  std::string line;
  text::print_command(line, command, " ");
  if (const auto* draw = command.as<command::Draw>())
    text::print_setting(line, text::draw_options[1], draw->count);
  return line;
}

std::string describe_register(Bus bus, u32 address, u32 word) {
  std::string line;
  text::print_word(line, bus, address, word);
  return line;
}

std::string register_name(Bus bus, u32 address) {
  std::string name;
  text::print_register_name(name, bus, address);
  return name;
}

std::string describe_field(const FieldInfo& field, u32 word) {
  std::string value;
  text::print_value(value, {field}, field.bits(word));
  return value;
}

u32 parse_field(const FieldInfo& field, u32 word, std::string_view text) {
  text::Lexer lexer(text);
  const u32 bits = text::parse_value({field}, lexer.next_statement());
  if (!lexer.next_statement().empty()) throw Error("expected one value");
  return field.with_bits(word, bits);
}

}  // namespace vaquita
