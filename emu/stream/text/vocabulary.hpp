// The names by which text reaches the register files: those of the register catalogue, and those of
// the matrices and lights in XF memory.
#pragma once

#include <vaquita/stream/source.hpp>

#include "base/names.hpp"
#include "stream/text/values.hpp"

namespace vaquita::text {

/// A register, a row of floats, or a numbered family of either.
struct Target {
  Slot slot;
  std::vector<Term> terms{};  ///< None for a row of floats.
  u32 words = 1;              ///< Of each member.
  u32 field_bits = 0;         ///< Those that some term covers.

  bool is_row() const { return terms.empty(); }
  /// How many members from `index` on follow one another without a gap.
  u32 run_from(u32 index) const { return slot.stride == words ? slot.count - index : 1; }
};

/// What lies at one address.
struct Location {
  const Target* target = nullptr;
  u32 index = 0;
  u32 word = 0;  ///< Within a row.
};

std::span<const Target> targets();
const Target* find_target(std::string_view word);
Location locate(Bus bus, u32 address);

/// Holds whatever bits of a word no field covers.
inline constexpr Term other_bits = natural_term("other_bits", 32);
inline constexpr u32 longest_nop_run = 64;  ///< So that short text cannot make a long stream.

// The settings of the statements that are not register writes.
inline constexpr std::array draw_options{natural_term("vat", 3), natural_term("count", 16)};
inline constexpr std::array call_options{natural_term("size", 32)};
inline constexpr std::array load_indexed_options{
    natural_term("array", 2, 12), natural_term("index", 16), natural_term("address", 12),
    natural_term("words", 4, 1)};
inline constexpr std::array memory_options{
    Term{{"kind", FieldKind::enumeration, 0, 8, names_of<UpdateKind>()}}};
inline constexpr std::array start_options{choice_term("console", names_of<Console>(), 1),
                                          natural_term("mem1", 32), natural_term("mem2", 32),
                                          flag_term("blank"), flag_term("updates_spare_copies")};

}  // namespace vaquita::text
