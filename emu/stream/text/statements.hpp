// Parses the statements that assemble to bytes: commands, and plain data.
#pragma once

#include <vaquita/gx/encoder.hpp>

#include "stream/text/lexer.hpp"

namespace vaquita::text {

// Each reads the rest of the statement that `keyword` opens and appends its bytes. It returns
// false, having read nothing, if the keyword is not one of its own.
bool read_data(Lexer& lexer, std::string_view keyword, Encoder& out);
bool read_command(Lexer& lexer, std::string_view keyword, const Registers& registers, Encoder& out);

std::vector<std::string_view> data_keywords();
std::vector<std::string_view> command_keywords();

}  // namespace vaquita::text
