#include "common.hpp"

namespace vaquita::roms {
namespace {

constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+-=,.:";
constexpr int glyph_width = 6;
constexpr int glyph_height = 8;
constexpr int glyphs_across = 14;
constexpr int sheet_width = glyphs_across * glyph_width;
constexpr std::string_view sheet =
    " ###  ####   ###  ####  ##### #####  ###  #   #  ###      # #   # #     #   # #   # "
    "#   # #   # #   # #   # #     #     #   # #   #   #       # #  #  #     ## ## ##  # "
    "#   # #   # #     #   # #     #     #     #   #   #       # # #   #     # # # ##  # "
    "##### ####  #     #   # ####  ####  #  ## #####   #       # ##    #     # # # # # # "
    "#   # #   # #     #   # #     #     #   # #   #   #   #   # # #   #     #   # #  ## "
    "#   # #   # #   # #   # #     #     #   # #   #   #   #   # #  #  #     #   # #  ## "
    "#   # ####   ###  ####  ##### #      #### #   #  ###   ###  #   # ##### #   # #   # "
    "                                                                                    "
    " ###  ####   ###  ####   #### ##### #   # #   # #   # #   # #   # #####  ###    #   "
    "#   # #   # #   # #   # #       #   #   # #   # #   # #   # #   #     # #   #  ##   "
    "#   # #   # #   # #   # #       #   #   # #   # #   #  # #   # #     #  #  ##   #   "
    "#   # ####  #   # ####   ###    #   #   # #   # # # #   #     #     #   # # #   #   "
    "#   # #     # # # #  #      #   #   #   #  # #  # # #  # #    #    #    ##  #   #   "
    "#   # #     #  #  #   #     #   #   #   #  # #  ## ## #   #   #   #     #   #   #   "
    " ###  #      ## # #   # ####    #    ###    #   #   # #   #   #   #####  ###   ###  "
    "                                                                                    "
    " ###  ####  #  #  #####  ###  #####  ###   ###                                      "
    "#   #     # #  #  #     #         # #   # #   #   #                             #   "
    "    #     # #  #  ####  #        #  #   # #   #   #         #####               #   "
    "  ##   ###  #####     # ####     #   ###   #### #####  ###                          "
    " #        #    #      # #   #   #   #   #     #   #         #####   #           #   "
    "#         #    #  #   # #   #   #   #   #     #   #                 #    ##     #   "
    "##### ####     #   ###   ###    #    ###   ###                     #     ##         "
    "                                                                                    ";
constexpr int sheet_height = sheet.size() / sheet_width;

Image font_image() {
  Image image(sheet_width, sheet_height);
  std::transform(sheet.begin(), sheet.end(), image.pixels.begin(),
                 [](char dot) { return (dot == '#' ? white : black).to_rgba8(); });
  return image;
}

/// Makes a quad for each letter. A dot of the font covers 2x2 pixels, and texture coordinates count
/// in dots.
Geometry glyph_quads(std::string_view text, Point centre) {
  std::vector<Geometry> glyphs;
  int left = centre.x - static_cast<int>(text.size()) * glyph_width + 1;
  for (const char letter : text) {
    if (const std::size_t found = alphabet.find(letter); found != std::string_view::npos) {
      const auto [row, column] = std::div(static_cast<int>(found), glyphs_across);
      const Vec2 cell{static_cast<float>(column), static_cast<float>(row)};
      Geometry& glyph = glyphs.emplace_back(rectangle(
          {left, centre.y - glyph_height, left + 2 * glyph_width, centre.y + glyph_height}));
      for (Vec2& uv : glyph.uvs)
        uv = {(cell.x + uv.x) * glyph_width, (cell.y + uv.y) * glyph_height};
    }
    left += 2 * glyph_width;
  }
  return merged(glyphs);
}

}  // namespace

Captions::Captions()
    : font_(font_image(), {.format = TextureFormat::i4, .sampling = {.filter = Filter::nearest}}) {}

void Captions::write(Canvas& canvas, std::string_view text, Point centre, Color color) const {
  Material ink{.diffuse = black,
               .texture = font_,
               .coords = TexGen::uv(scale({1.0F / sheet_width, 1.0F / sheet_height, 1})),
               .alpha_test = {Compare::greater}};
  overlay(canvas, glyph_quads(text, {centre.x + 2, centre.y + 2}), ink);
  ink.diffuse = color;
  overlay(canvas, glyph_quads(text, centre), ink);
}

void Captions::write(Canvas& canvas, std::string_view text) const {
  write(canvas, text, {canvas.viewport().width() / 2, canvas.viewport().height() - 14},
        rgb(0xE8ECF4));
}

}  // namespace vaquita::roms
