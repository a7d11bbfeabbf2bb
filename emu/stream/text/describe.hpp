// Commands, registers and fields as short text, in the spelling of docs/streams.md.
#pragma once

#include <string>
#include <vaquita/gx/commands.hpp>

#include "gx/catalog.hpp"

namespace vaquita {

/// One line, such as "z_mode test=on func=less write=on" or "draw quads count=4".
std::string describe(const Command& command);
/// The line for a write of `word` to this address, whether or not a register is known there.
std::string describe_register(Bus bus, u32 address, u32 word);
/// "tev_color[2]", "matrix[30]" for any word of that row, or "bp 0x05" where nothing is known.
std::string register_name(Bus bus, u32 address);

/// The value of one field of `word`: "on", "less_equal", "-3", "0.5".
std::string describe_field(const FieldInfo& field, u32 word);
/// `word` with that field set from such text. Throws Error if the field cannot hold it.
u32 parse_field(const FieldInfo& field, u32 word, std::string_view text);

/// What a stage's combiner computes, leaving out the terms that do nothing. An example is
/// "prev.rgb = tex.rgb * ras.rgb". Results are clamped to 0 to 255, unless the equation ends in
/// "(unclamped)".
std::string equation(bp::TevColor combiner);
std::string equation(bp::TevAlpha combiner);

/// The values of a combiner's inputs a, b, c and d, on a scale of 255.
using CombinerNumbers = std::array<std::string, 4>;
/// The right side of that equation, term for term, with these values: "200 * 128/255".
std::string with_numbers(bp::TevColor combiner, const CombinerNumbers& numbers);
std::string with_numbers(bp::TevAlpha combiner, const CombinerNumbers& numbers);

}  // namespace vaquita
