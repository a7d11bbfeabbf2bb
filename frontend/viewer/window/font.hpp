#pragma once

#include <string_view>

namespace vaquita::viewer {

/// The TrueType file that CMake has found, or nothing.
std::string_view font_file();

}  // namespace vaquita::viewer
