// A vertex as one line of numbers, in stream order, with a comma after each attribute.
#pragma once

#include <vaquita/gx/encoder.hpp>
#include <vaquita/gx/memory.hpp>

#include "stream/text/lexer.hpp"

namespace vaquita::text {

/// The columns: "position xyz, color0 rgba, tex0 index".
std::string describe_layout(const VertexLayout& layout);

void print_vertex(std::string& out, const VertexLayout& layout, const u8* vertex);
/// The values that a vertex's indices fetch from the arrays.
void print_fetched(std::string& out, const VertexLayout& layout, const u8* vertex,
                   const Registers& registers, const Memory& memory);

void read_vertex(Lexer& lexer, const VertexLayout& layout, Encoder& out);

}  // namespace vaquita::text
