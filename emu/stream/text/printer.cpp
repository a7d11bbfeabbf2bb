#include "stream/text/printer.hpp"

#include "base/overloaded.hpp"

namespace vaquita::text {
namespace {

void print_name(std::string& out, const Location& location) {
  out += location.syntax->slot.name;
  if (location.syntax->slot.count == 1) return;
  out += '[';
  print_number(out, location.index);
  out += ']';
}

void print_address(std::string& out, Bus bus, u32 address) {
  out += name_of(bus);
  out += ' ';
  print_hex(out, address, bus == Bus::xf ? 4 : 2);
}

void print_fields(std::string& out, const RegisterSyntax& syntax, u32 word) {
  for (const FieldSyntax& field : syntax.fields) {
    if (!field.printed) continue;
    if (field.info.name == "value") {
      out += ' ';
      print_value(out, field, field.info.bits(word));
    } else {
      print_setting(out, field, field.info.bits(word));
    }
  }
  if (const u32 rest = word & ~syntax.field_bits) print_setting(out, other_bits, rest);
}

/// Prints as many of `words` as one name covers, and says how many that is.
std::size_t print_words(std::string& out, Bus bus, u32 address, std::span<const u32> words,
                        std::string_view line_break) {
  const auto has_name = [&](u32 from) {
    const Location at = locate(bus, address + from);
    return at.syntax != nullptr && at.word == 0 && at.syntax->words <= words.size() - from;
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
  const RegisterSyntax& syntax = *location.syntax;
  print_name(out, location);
  if (!syntax.is_row()) {
    print_fields(out, syntax, words[0]);
    return 1;
  }
  const auto rows =
      std::min<std::size_t>(words.size() / syntax.words, syntax.run_from(location.index));
  for (std::size_t word = 0; word < rows * syntax.words; ++word) {
    out += rows > 1 && syntax.words > 1 && word % syntax.words == 0 ? line_break : " ";
    print_float_bits(out, words[word]);
  }
  return rows * syntax.words;
}

void print_xf_load(std::string& out, const command::LoadXf& load, std::string_view line_break) {
  std::array<u32, command::LoadXf::max_words> words{};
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
    const FieldSyntax& field = load_indexed_options[option];
    print_setting(out, field, values[option] - field.offset);
  }
}

void print_draw(std::string& out, const command::Draw& draw) {
  out.append("draw ").append(name_of(draw.primitive));
  print_setting(out, draw_options[0], draw.vat);
}

}  // namespace

void print_word(std::string& out, Bus bus, u32 address, u32 word) {
  print_words(out, bus, address, {&word, 1}, " ");
}

void print_register_name(std::string& out, Bus bus, u32 address) {
  if (const Location location = locate(bus, address); location.syntax != nullptr) {
    print_name(out, location);
  } else {
    print_address(out, bus, address);
  }
}

void print_setting(std::string& out, const FieldSyntax& field, u32 bits) {
  out.append(" ").append(field.info.name).append("=");
  print_value(out, field, bits);
}

void print_bytes(std::string& out, ByteSpan bytes) {
  constexpr std::string_view digits = "0123456789abcdef";
  out += "hex";
  const std::size_t start = out.size();
  const std::size_t groups = (bytes.size() + 3) / 4;
  out.resize(start + groups + 2 * bytes.size(), ' ');
  char* next = &out[start];
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    if (at % 4 == 0) ++next;
    *next++ = digits[bytes[at] >> 4];
    *next++ = digits[bytes[at] & 15];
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
                   // No statement can set the header's unused bits, so such a load stays as bytes.
                   if (read_big_endian<2>(&bytes[1]) >= command::LoadXf::max_words)
                     return print_bytes(out, bytes);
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
