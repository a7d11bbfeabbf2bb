// The byte order of display lists. One that is in the wrong order as a whole is no stream of
// commands, and one whose numbers alone are has absurd counts and coordinates.
#include <vaquita/gx/commands.hpp>

#include "ogc/bridge/byte_order.hpp"
#include "ogc/bridge/words.hpp"

namespace vaquita::ogc {
namespace {

/// One absurd number may be a slip of the program's own.
constexpr u32 fewest_numbers = 2;

struct ListReading {
  bool is_whole = false;  ///< It has only valid commands, and ends where one does.
  u32 commands = 0;       ///< Other than NOPs.
  // The positions that make sense in only one order.
  u32 sane_as_is = 0;
  u32 sane_exchanged = 0;
  u32 absurd = 0;  ///< The positions that make no sense as they are.
  bool has_doubtful_integers = false;
};

/// No scene has coordinates beyond 2 to the power of 24, or as fine as its inverse.
bool is_sane_float(u32 bits) {
  const u32 exponent = bits >> 23 & 0xFF;
  constexpr u32 exponent_of_one = 127;
  constexpr u32 reach = 24;
  return bits << 1 == 0 ||
         (exponent >= exponent_of_one - reach && exponent <= exponent_of_one + reach);
}

void weigh_positions(const command::Draw& draw, ListReading& reading) {
  const AttributeLayout& position = (*draw.layout)[Attribute::position];
  if (position.mode != AttributeMode::direct) return;
  const u32 word = size_of(position.type);
  int surplus_bits = 0;
  for (u32 vertex = 0; vertex < draw.count && word > 1; ++vertex) {
    for (u32 component = 0; component < position.components; ++component) {
      const u8* as_is = draw.vertex(vertex) + position.offset + component * word;
      std::array<u8, 4> other{};
      copy_words({as_is, word}, other.data(), word);
      if (word == 4) {
        const bool sane = is_sane_float(read_big_endian<4>(as_is));
        if (!sane) ++reading.absurd;
        if (sane != is_sane_float(read_big_endian<4>(other.data())))
          ++(sane ? reading.sane_as_is : reading.sane_exchanged);
        continue;
      }
      const auto bits_of = [](const u8* bytes) {
        const int value = static_cast<s16>(read_big_endian<2>(bytes));
        return static_cast<int>(std::bit_width(static_cast<u32>(std::abs(value))));
      };
      surplus_bits += bits_of(as_is) - bits_of(other.data());
    }
  }
  // Fixed-point numbers may well be large, so smaller exchanged ones prove nothing.
  reading.has_doubtful_integers |= surplus_bits > 0;
}

/// With `exchange_counts`, each draw's count of vertices is taken to be in the host's order.
ListReading read_list(std::vector<u8> list, const Registers& registers, bool exchange_counts) {
  constexpr std::size_t draw_header_size = 3;
  Decoder decoder(registers);
  ListReading reading;
  std::span<u8> rest = list;
  while (!rest.empty()) {
    if (exchange_counts && rest.size() >= draw_header_size &&
        rest[0] >= static_cast<u8>(Opcode::draw))
      std::swap(rest[1], rest[2]);
    const std::optional<Command> command = decoder.decode(rest);
    // A console skips some other bytes as it does NOPs, but no program puts them in a list.
    if (!command || command->as<command::Unknown>() || (command->as<command::Nop>() && rest[0] > 1))
      return reading;
    decoder.apply(*command);
    const auto* draw = command->as<command::Draw>();
    if (draw != nullptr) weigh_positions(*draw, reading);
    if (!command->as<command::Nop>() && (draw == nullptr || draw->count > 0)) ++reading.commands;
    rest = rest.subspan(command->bytes.size());
  }
  reading.is_whole = true;
  return reading;
}

bool has_exchanged_positions(const ListReading& reading) {
  constexpr u32 majority = 8;
  return reading.sane_exchanged >= std::max(fewest_numbers, majority * reading.sane_as_is);
}

}  // namespace

ByteOrderVerdict judge_list(ByteSpan list, const Registers& registers) {
  const ListReading as_is = read_list(exchanged(list, 1), registers, false);
  if (as_is.is_whole && as_is.absurd == 0 && as_is.sane_as_is > 0) return {ByteOrder::console};

  bool has_rival = false;
  for (const u32 word : {4U, 2U}) {
    const ListReading other = read_list(exchanged(list, word), registers, false);
    if (!other.is_whole || other.commands == 0 || other.absurd > other.sane_as_is) continue;
    const bool has_better_positions = as_is.absurd >= fewest_numbers && other.absurd == 0;
    if (!as_is.is_whole || as_is.commands == 0 || has_better_positions)
      return {ByteOrder::host, word};
    has_rival = true;
  }
  if (as_is.is_whole && has_exchanged_positions(as_is)) return {ByteOrder::host};
  if (as_is.is_whole)
    return {has_rival || as_is.has_doubtful_integers ? ByteOrder::unknown : ByteOrder::console};
  // A list that is broken in every order is left to the rules of the stream.
  const ListReading mixed = read_list(exchanged(list, 1), registers, true);
  return {mixed.is_whole && mixed.commands > 0 ? ByteOrder::host : ByteOrder::console};
}

}  // namespace vaquita::ogc
