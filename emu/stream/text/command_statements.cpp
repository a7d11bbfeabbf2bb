#include <fmt/format.h>

#include "stream/text/statements.hpp"
#include "stream/text/vertices.hpp"
#include "stream/text/vocabulary.hpp"

namespace vaquita::text {
namespace {

/// Words for consecutive addresses. Only a load of XF can have more than one.
struct Load {
  Bus bus{};
  u32 address = 0;
  std::vector<u32> words{};
};

bool more_values(const Lexer& lexer) { return lexer.more() && lexer.peek() != "&"; }

Load read_raw_load(Lexer& lexer, Bus bus) {
  Load load{bus, parse_natural(lexer.take("an address"), bus == Bus::xf ? 0xFFFF : 0xFF)};
  do {
    load.words.push_back(parse_natural(lexer.take("a word"), low_bits(bus == Bus::bp ? 24 : 32)));
  } while (bus == Bus::xf && more_values(lexer));
  return load;
}

u32 read_index(Lexer& lexer, const Slot& slot) {
  if (!lexer.accept("[")) return 0;
  const u32 index = parse_natural(lexer.take("an index"), slot.count - 1);
  if (!lexer.accept("]")) throw SyntaxError(lexer.end_of_last(), "expected ']'");
  return index;
}

std::vector<u32> read_rows(Lexer& lexer, const RegisterSyntax& syntax, u32 index) {
  const std::size_t room = syntax.run_from(index) * syntax.words;
  std::vector<u32> words;
  while (words.empty() || words.size() % syntax.words != 0 || more_values(lexer)) {
    if (!more_values(lexer)) {
      throw SyntaxError(lexer.end_of_last(),
                        fmt::format("a row of {} is {} number{}", syntax.slot.name, syntax.words,
                                    syntax.words == 1 ? "" : "s"));
    }
    const std::string_view word = lexer.take("a number");
    if (words.size() == room) {
      throw SyntaxError(
          word, fmt::format("{}[{}] has room for only {} numbers", syntax.slot.name, index, room));
    }
    words.push_back(parse_float_bits(word));
  }
  return words;
}

/// Changes the fields of `word` that the statement gives: by name, or as numbers in their order.
u32 read_fields(Lexer& lexer, const RegisterSyntax& syntax, u32 word) {
  const auto printed_from = [&](auto field) {
    return std::ranges::find_if(field, syntax.fields.end(), &FieldSyntax::printed);
  };
  auto unnamed = printed_from(syntax.fields.begin());
  while (more_values(lexer)) {
    const std::string_view first = lexer.peek();
    if (is_numeric(first)) {
      if (unnamed == syntax.fields.end())
        throw SyntaxError(first, fmt::format("too many values for {}", syntax.slot.name));
      word = unnamed->info.with_bits(word, parse_value(*unnamed, lexer.take("a value")));
      unnamed = printed_from(unnamed + 1);
      continue;
    }
    const auto [field, bits] = read_setting(lexer, syntax.fields);
    if (field.info.name != other_bits.info.name) {
      word = field.info.with_bits(word, bits);
    } else if (const u32 spare =
                   low_bits(syntax.slot.bus == Bus::bp ? 24 : 32) & ~syntax.field_bits;
               (bits & ~spare) != 0) {
      throw SyntaxError(first, fmt::format("other_bits must lie within {:#x}", spare));
    } else {
      word |= bits;
    }
  }
  return word;
}

std::optional<Load> read_load(Lexer& lexer, std::string_view keyword, const Registers& registers) {
  for (const Bus bus : {Bus::cp, Bus::xf, Bus::bp}) {
    if (spells(keyword, name_of(bus))) return read_raw_load(lexer, bus);
  }
  const RegisterSyntax* syntax = find_register_syntax(keyword);
  if (syntax == nullptr) return {};
  const u32 index = read_index(lexer, syntax->slot);
  Load load{syntax->slot.bus, syntax->slot.address(index)};
  if (syntax->is_row()) {
    load.words = read_rows(lexer, *syntax, index);
  } else {
    // Fields that are left out keep their values, except where the write starts an action.
    const bool acts = load.bus == Bus::bp && bp_write_acts(load.address);
    const u32 kept = acts ? 0 : registers.word(load.bus, load.address) & syntax->field_bits;
    load.words = {read_fields(lexer, *syntax, kept)};
  }
  return load;
}

void read_joined_loads(Lexer& lexer, const Registers& registers, Load& load) {
  while (lexer.accept("&")) {
    const std::string_view keyword = lexer.take("a register after '&'");
    const std::optional<Load> next = read_load(lexer, keyword, registers);
    if (!next) throw_unknown("register", keyword, command_keywords());
    const std::size_t address = load.address + load.words.size();
    if (next->bus != Bus::xf || next->address != address)
      throw SyntaxError(keyword, fmt::format("'&' needs what lies at xf {:#06x}", address));
    load.words.insert(load.words.end(), next->words.begin(), next->words.end());
  }
}

void read_draw(Lexer& lexer, const Registers& registers, Encoder& out) {
  const auto primitive = static_cast<Primitive>(
      parse_value(choice_field("primitive", names_of<Primitive>(), 3), lexer.take("a primitive")));
  const auto [vat, stated_count] = read_options(lexer, draw_options);
  const VertexLayout layout(registers, vat.value_or(0));
  Encoder vertices;
  u32 count = 0;
  for (; lexer.more(); ++count) {
    if (count == command::Draw::max_count)
      throw SyntaxError(lexer.peek(), "a draw has at most 65535 vertices");
    read_vertex(lexer, layout, vertices);
  }
  out.begin_draw(primitive, vat.value_or(0), static_cast<u16>(stated_count.value_or(count)));
  out.append(vertices.bytes());
}

void read_indexed_load(Lexer& lexer, Encoder& out) {
  const auto given = read_options(lexer, load_indexed_options);
  const auto value = [&](std::size_t option) {
    const FieldSyntax& field = load_indexed_options[option];
    if (!given[option])
      throw SyntaxError(lexer.end_of_last(), fmt::format("expected {}=", field.info.name));
    return *given[option] + field.offset;
  };
  out.load_indexed({value(0), value(1), value(2), value(3)});
}

}  // namespace

bool read_command(Lexer& lexer, std::string_view keyword, const Registers& registers,
                  Encoder& out) {
  if (spells(keyword, "draw")) {
    read_draw(lexer, registers, out);
  } else if (spells(keyword, "nop")) {
    const u32 count = lexer.more_on_line() ? parse_natural(lexer.take({}), longest_nop_run) : 1;
    out.append(std::vector<u8>(count));
  } else if (spells(keyword, "load_indexed")) {
    read_indexed_load(lexer, out);
  } else if (spells(keyword, "invalidate_vertex_cache")) {
    out.invalidate_vertex_cache();
  } else if (std::optional<Load> load = read_load(lexer, keyword, registers); !load) {
    return false;
  } else if (load->bus == Bus::xf) {
    read_joined_loads(lexer, registers, *load);
    out.load_xf(load->address, load->words);
  } else {
    out.load(load->bus, load->address, load->words[0]);
  }
  return true;
}

std::vector<std::string_view> command_keywords() {
  std::vector<std::string_view> keywords{
      "draw", "nop", "load_indexed", "invalidate_vertex_cache", "cp", "xf", "bp"};
  for (const RegisterSyntax& syntax : vocabulary()) keywords.push_back(syntax.slot.name);
  return keywords;
}

}  // namespace vaquita::text
