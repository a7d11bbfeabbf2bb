// The built-in font: ASCII from the space onwards, and a box in the place of the delete character.
#pragma once

#include <vaquita/api/texture.hpp>

namespace vaquita::api::font {

// In dots, which are texels. The last column of a glyph is empty, and its last row is for tails.
inline constexpr int glyph_width = 6;
inline constexpr int glyph_height = 8;
inline constexpr int line_height = 10;

const Texture& texture();
/// Where a character is in the texture. Any that the font lacks gives the box.
Rect glyph(char character);

}  // namespace vaquita::api::font
