// Prints a command as a statement of the text form.
#pragma once

#include <vaquita/gx/commands.hpp>

#include "stream/text/vocabulary.hpp"

namespace vaquita::text {

/// Appends the statement, without the vertices of a draw. `line_break` comes between the rows and
/// registers of one XF load.
void print_command(std::string& out, const Command& command, std::string_view line_break);
/// Appends the statement that writes one word to one address.
void print_word(std::string& out, Bus bus, u32 address, u32 word);
/// Appends the name of whatever lies at an address, or else the address itself.
void print_register_name(std::string& out, Bus bus, u32 address);
/// Appends a "hex" statement.
void print_bytes(std::string& out, ByteSpan bytes);

/// Appends " name=value".
void print_setting(std::string& out, const FieldSyntax& field, u32 bits);

}  // namespace vaquita::text
