// One command as one statement.
#pragma once

#include <vaquita/gx/commands.hpp>

#include "stream/text/vocabulary.hpp"

namespace vaquita::text {

/// Appends the statement, without the vertices of a draw. `line_break` comes between the rows and
/// registers of one XF load.
void print_command(std::string& out, const Command& command, std::string_view line_break);
/// Appends a "hex" statement.
void print_bytes(std::string& out, ByteSpan bytes);

/// Appends " name=value".
void print_setting(std::string& out, const Term& term, u32 bits);

}  // namespace vaquita::text
