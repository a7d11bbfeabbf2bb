// The text console's font. Its letters are the size of libogc's, but their shapes are our own.
#pragma once

#include <array>
#include <vaquita/base/types.hpp>

namespace vaquita::ogc {

inline constexpr int letter_width = 8;
inline constexpr int letter_height = 16;
inline constexpr int letters_in_font = 256;

/// A byte for each row of each letter, with the leftmost dot in the top bit.
using Font = std::array<u8, letters_in_font * letter_height>;

/// It has ASCII, and the lines, shades and blocks of code page 437. That page's accented letters
/// lose their accents, and any other code is an empty box.
Font make_font();

}  // namespace vaquita::ogc
