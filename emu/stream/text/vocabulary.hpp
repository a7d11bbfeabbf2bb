// The names by which text reaches the register files: those of the register catalogue, and those of
// the matrices and lights in XF memory.
#pragma once

#include <vaquita/gx/commands.hpp>
#include <vaquita/stream/source.hpp>

#include "base/names.hpp"
#include "stream/text/values.hpp"

namespace vaquita::text {

/// How the text spells a register, a row of floats, or a numbered family of either.
struct RegisterSyntax {
  Slot slot;
  std::vector<FieldSyntax> fields{};  ///< A row of floats has none.
  u32 words = 1;                      ///< The size of each member of the family.
  u32 field_bits = 0;                 ///< The bits that belong to some field.

  bool is_row() const { return fields.empty(); }
  /// How many members from `index` on follow one another without a gap.
  u32 run_from(u32 index) const { return slot.stride == words ? slot.count - index : 1; }
};

/// What lies at one address.
struct Location {
  const RegisterSyntax* syntax = nullptr;
  u32 index = 0;
  u32 word = 0;  ///< Which word of a row it is.
};

std::span<const RegisterSyntax> vocabulary();
const RegisterSyntax* find_register_syntax(std::string_view word);
Location locate(Bus bus, u32 address);

/// Holds whatever bits of a word no field covers.
inline constexpr FieldSyntax other_bits = natural_field("other_bits", 32);
/// This limit keeps a short text from assembling to a huge stream.
inline constexpr u32 longest_nop_run = 64;

// The settings of the statements that are not register writes.
inline constexpr std::array draw_options{natural_field("vat", 3), natural_field("count", 16)};
inline constexpr std::array call_options{natural_field("size", 32)};
inline constexpr std::array load_indexed_options{
    natural_field("array", 2, command::LoadIndexed::first_array), natural_field("index", 16),
    natural_field("address", 12), natural_field("words", 4, 1)};
inline constexpr std::array memory_options{
    FieldSyntax{{"kind", FieldKind::enumeration, 0, 8, names_of<UpdateKind>()}}};
inline constexpr std::array start_options{choice_field("console", names_of<Console>(), 1),
                                          natural_field("mem1", 32), natural_field("mem2", 32),
                                          flag_field("blank"), flag_field("updates_spare_copies")};

}  // namespace vaquita::text
