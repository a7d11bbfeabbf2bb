#include "stream/text/printer.hpp"

#include "base/overloaded.hpp"
#include "stream/text/describe.hpp"

namespace vaquita::text {
namespace {

void print_name(std::string& out, const Location& location) {
  out += location.target->slot.name;
  if (location.target->slot.count == 1) return;
  out += '[';
  print_number(out, location.index);
  out += ']';
}

void print_address(std::string& out, Bus bus, u32 address) {
  out += name_of(bus);
  out += ' ';
  print_hex(out, address, bus == Bus::xf ? 4 : 2);
}

void print_fields(std::string& out, const Target& target, u32 word) {
  for (const Term& term : target.terms) {
    if (!term.printed) continue;
    if (term.field.name == "value") {
      out += ' ';
      print_value(out, term, term.field.bits(word));
    } else {
      print_setting(out, term, term.field.bits(word));
    }
  }
  if (const u32 rest = word & ~target.field_bits) print_setting(out, other_bits, rest);
}

/// Prints as many of `words` as one name covers, and says how many that is.
std::size_t print_words(std::string& out, Bus bus, u32 address, std::span<const u32> words,
                        std::string_view line_break) {
  const auto has_name = [&](u32 from) {
    const Location at = locate(bus, address + from);
    return at.target != nullptr && at.word == 0 && at.target->words <= words.size() - from;
  };
  if (!has_name(0)) {
    print_address(out, bus, address);
    u32 count = 0;
    do {
      out += ' ';
      print_hex(out, words[count++], bus == Bus::bp ? 6 : 8);
    } while (count < words.size() && !has_name(count));
    return count;
  }

  const Location location = locate(bus, address);
  const Target& target = *location.target;
  print_name(out, location);
  if (!target.is_row()) {
    print_fields(out, target, words[0]);
    return 1;
  }
  const auto rows =
      std::min<std::size_t>(words.size() / target.words, target.run_from(location.index));
  for (std::size_t word = 0; word < rows * target.words; ++word) {
    out += rows > 1 && target.words > 1 && word % target.words == 0 ? line_break : " ";
    print_float_bits(out, words[word]);
  }
  return rows * target.words;
}

void print_word(std::string& out, Bus bus, u32 address, u32 word) {
  print_words(out, bus, address, {&word, 1}, " ");
}

void print_xf_load(std::string& out, const command::LoadXf& load, std::string_view line_break) {
  std::array<u32, 16> words{};
  for (u32 word = 0; word < load.size(); ++word) words[word] = load[word];
  for (u32 done = 0; done < load.size();) {
    if (done > 0) out.append(line_break).append("& ");
    const auto rest = std::span(words).first(load.size()).subspan(done);
    done += static_cast<u32>(print_words(out, Bus::xf, load.address + done, rest, line_break));
  }
}

void print_indexed_load(std::string& out, const command::LoadIndexed& load) {
  out += "load_indexed";
  const std::array values{load.array, load.index, load.address, load.words};
  for (std::size_t option = 0; option < values.size(); ++option) {
    const Term& term = load_indexed_options[option];
    print_setting(out, term, values[option] - term.offset);
  }
}

void print_draw(std::string& out, const command::Draw& draw) {
  out.append("draw ").append(name_of(draw.primitive));
  print_setting(out, draw_options[0], draw.vat);
}

}  // namespace

void print_setting(std::string& out, const Term& term, u32 bits) {
  out.append(" ").append(term.field.name).append("=");
  print_value(out, term, bits);
}

void print_bytes(std::string& out, ByteSpan bytes) {
  constexpr std::string_view digits = "0123456789abcdef";
  out += "hex";
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    if (at % 4 == 0) out += ' ';
    out += digits[bytes[at] >> 4];
    out += digits[bytes[at] & 15];
  }
}

void print_command(std::string& out, const Command& command, std::string_view line_break) {
  const ByteSpan bytes = command.bytes;
  std::visit(Overloaded{
                 [&](command::Nop) {
                   if (bytes[0] != 0) return print_bytes(out, bytes);
                   out += "nop";
                 },
                 [&](command::LoadCp load) { print_word(out, Bus::cp, load.address, load.value); },
                 [&](command::LoadBp load) { print_word(out, Bus::bp, load.address, load.value); },
                 [&](const command::LoadXf& load) {
                   // No name keeps the header's unused bits.
                   if (read_big_endian<2>(&bytes[1]) >= 16) return print_bytes(out, bytes);
                   print_xf_load(out, load, line_break);
                 },
                 [&](const command::LoadIndexed& load) { print_indexed_load(out, load); },
                 [&](command::CallList call) {
                   out += "call ";
                   print_hex(out, call.address, 8);
                   print_setting(out, call_options[0], call.size);
                 },
                 [&](command::InvalidateVertexCache) { out += "invalidate_vertex_cache"; },
                 [&](const command::Draw& draw) { print_draw(out, draw); },
                 [&](command::Unknown) { print_bytes(out, bytes); },
             },
             command.operation);
}

}  // namespace vaquita::text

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
  if (const text::Location location = text::locate(bus, address); location.target != nullptr) {
    text::print_name(name, location);
  } else {
    text::print_address(name, bus, address);
  }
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
