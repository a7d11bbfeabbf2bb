#include <fmt/format.h>

#include "stream/text/statements.hpp"
#include "stream/text/vertices.hpp"
#include "stream/text/vocabulary.hpp"

namespace vaquita::text {
namespace {

/// Words for consecutive addresses, of which only XF takes more than one.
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

std::vector<u32> read_rows(Lexer& lexer, const Target& target, u32 index) {
  const std::size_t room = target.run_from(index) * target.words;
  std::vector<u32> words;
  while (words.empty() || words.size() % target.words != 0 || more_values(lexer)) {
    if (!more_values(lexer)) {
      throw SyntaxError(lexer.end_of_last(),
                        fmt::format("a row of {} is {} number{}", target.slot.name, target.words,
                                    target.words == 1 ? "" : "s"));
    }
    const std::string_view word = lexer.take("a number");
    if (words.size() == room) {
      throw SyntaxError(
          word, fmt::format("{}[{}] has room for only {} numbers", target.slot.name, index, room));
    }
    words.push_back(parse_float_bits(word));
  }
  return words;
}

/// Changes the fields of `word` that the statement gives: by name, or as numbers in their order.
u32 read_fields(Lexer& lexer, const Target& target, u32 word) {
  const auto printed_from = [&](auto term) {
    return std::ranges::find_if(term, target.terms.end(), &Term::printed);
  };
  auto unnamed = printed_from(target.terms.begin());
  while (more_values(lexer)) {
    const std::string_view first = lexer.peek();
    if (is_numeric(first)) {
      if (unnamed == target.terms.end())
        throw SyntaxError(first, fmt::format("too many values for {}", target.slot.name));
      word = unnamed->field.with_bits(word, parse_value(*unnamed, lexer.take("a value")));
      unnamed = printed_from(unnamed + 1);
      continue;
    }
    const auto [term, bits] = read_setting(lexer, target.terms);
    if (term.field.name != other_bits.field.name) {
      word = term.field.with_bits(word, bits);
    } else if (const u32 spare =
                   low_bits(target.slot.bus == Bus::bp ? 24 : 32) & ~target.field_bits;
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
  const Target* target = find_target(keyword);
  if (target == nullptr) return {};
  const u32 index = read_index(lexer, target->slot);
  Load load{target->slot.bus, target->slot.address(index)};
  if (target->is_row()) {
    load.words = read_rows(lexer, *target, index);
  } else {
    // A register that is really an order, such as a copy, has no value worth keeping.
    const bool acts = load.bus == Bus::bp && bp_write_acts(load.address);
    const u32 kept = acts ? 0 : registers.word(load.bus, load.address) & target->field_bits;
    load.words = {read_fields(lexer, *target, kept)};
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
      parse_value(choice_term("primitive", names_of<Primitive>(), 3), lexer.take("a primitive")));
  const auto [vat, stated_count] = read_options(lexer, draw_options);
  const VertexLayout layout(registers, vat.value_or(0));
  Encoder vertices;
  u32 count = 0;
  for (; lexer.more(); ++count) {
    if (count == UINT16_MAX) throw SyntaxError(lexer.peek(), "a draw has at most 65535 vertices");
    read_vertex(lexer, layout, vertices);
  }
  out.begin_draw(primitive, vat.value_or(0), static_cast<u16>(stated_count.value_or(count)));
  out.append(vertices.bytes());
}

void read_indexed_load(Lexer& lexer, Encoder& out) {
  const auto given = read_options(lexer, load_indexed_options);
  const auto value = [&](std::size_t option) {
    const Term& term = load_indexed_options[option];
    if (!given[option])
      throw SyntaxError(lexer.end_of_last(), fmt::format("expected {}=", term.field.name));
    return *given[option] + term.offset;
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
  for (const Target& target : targets()) keywords.push_back(target.slot.name);
  return keywords;
}

}  // namespace vaquita::text
