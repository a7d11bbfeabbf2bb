// The colours and marks of a console's text, which its `fg`, `bg` and `flags` hold.
#pragma once

#include <ogc/console.h>

#include <span>

namespace vaquita::ogc {

/// What a letter is drawn with. A colour is a pair of pixels, as COLOR_BLACK is.
struct TextStyle {
  u32 ink = 0;
  u32 paper = 0;
  bool is_underlined = false;
  bool is_crossed_out = false;
};

TextStyle letter_style(const PrintConsole& console);
/// What is cleared takes this colour, which is neither bright nor reversed.
u32 blank_color(const PrintConsole& console);
/// Applies the numbers of an escape sequence that ends in `m`.
void set_text_style(PrintConsole& console, std::span<const int> codes);

}  // namespace vaquita::ogc
