#pragma once

#include <string>
#include <string_view>

namespace vaquita {

/// A place in a homebrew program. The views last as long as the program's Source.
struct SourceLine {
  std::string_view file = "unknown file";
  int line = 0;                 ///< 0 if only the function is known.
  std::string_view function{};  ///< Empty if only the line is known.

  /// "draw_sky (source/main.c:88)", or as much of that as is known.
  std::string describe() const {
    std::string place = std::string(file) + ":" + std::to_string(line);
    if (function.empty()) return place;
    return std::string(function) + (line == 0 ? "" : " (" + place + ")");
  }
};

}  // namespace vaquita
