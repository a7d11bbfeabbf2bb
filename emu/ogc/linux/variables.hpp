// The program's static variables, as its own symbol table gives them.
#pragma once

#include <vaquita/base/types.hpp>

namespace vaquita::ogc {

/// The whole of the variable that holds a byte. Empty if none does, or the program is stripped.
ByteSpan find_variable(const void* byte);

/// Where the files that vaquita_add_homebrew embeds lie.
ByteSpan embedded_files();

}  // namespace vaquita::ogc
