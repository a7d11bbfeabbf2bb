#include "api/sprites/font.hpp"

#include <string_view>
#include <vaquita/api/color.hpp>

namespace vaquita::api::font {
namespace {

constexpr int glyphs_across = 12;
constexpr int sheet_width = glyphs_across * glyph_width;
constexpr std::string_view sheet =
    "        #    # #   # #    #   ##     ##     #      #   #                "
    "        #    # #   # #   #### ##  # #  #    #     #     #     #     #   "
    "        #    # #  ##### # #      #  # #     #    #       #  # # #   #   "
    "        #          # #   ###    #    #           #       #   ###  ##### "
    "        #         #####   # #  #    # # #        #       #  # # #   #   "
    "                   # #  ####  #  ## #  #          #     #     #     #   "
    "        #          # #    #      ##  ## #          #   #                "
    "                                                                        "
    "                      #  ###    #    ###  ####  #  #  #####  ###  ##### "
    "                      # #   #  ##   #   #     # #  #  #     #         # "
    "                     #  #  ##   #       #     # #  #  ####  #        #  "
    "       ###          #   # # #   #     ##   ###  #####     # ####     #  "
    "  #                #    ##  #   #    #        #    #      # #   #   #   "
    "  #          ##   #     #   #   #   #         #    #  #   # #   #   #   "
    " #           ##   #      ###   ###  ##### ####     #   ###   ###    #   "
    "                                                                        "
    " ###   ###                 #         #     ###   ###   ###  ####   ###  "
    "#   # #   #   #     #     #           #   #   # #   # #   # #   # #   # "
    "#   # #   #   #     #    #    #####    #      # # ### #   # #   # #     "
    " ###   ####             #               #    #  # # # ##### ####  #     "
    "#   #     #   #     #    #    #####    #    #   # ### #   # #   # #     "
    "#   #     #   #     #     #           #         #     #   # #   # #   # "
    " ###   ###         #       #         #      #    ###  #   # ####   ###  "
    "                                                                        "
    "####  ##### #####  ###  #   #  ###      # #   # #     #   # #   #  ###  "
    "#   # #     #     #   # #   #   #       # #  #  #     ## ## ##  # #   # "
    "#   # #     #     #     #   #   #       # # #   #     # # # ##  # #   # "
    "#   # ####  ####  #  ## #####   #       # ##    #     # # # # # # #   # "
    "#   # #     #     #   # #   #   #   #   # # #   #     #   # #  ## #   # "
    "#   # #     #     #   # #   #   #   #   # #  #  #     #   # #  ## #   # "
    "####  ##### #      #### #   #  ###   ###  #   # ##### #   # #   #  ###  "
    "                                                                        "
    "####   ###  ####   #### ##### #   # #   # #   # #   # #   # #####  ###  "
    "#   # #   # #   # #       #   #   # #   # #   # #   # #   #     #  #    "
    "#   # #   # #   # #       #   #   # #   # #   #  # #   # #     #   #    "
    "####  #   # ####   ###    #   #   # #   # # # #   #     #     #    #    "
    "#     # # # #  #      #   #   #   #  # #  # # #  # #    #    #     #    "
    "#     #  #  #   #     #   #   #   #  # #  ## ## #   #   #   #      #    "
    "#      ## # #   # ####    #    ###    #   #   # #   #   #   #####  ###  "
    "                                                                        "
    "#      ###    #          #          #               #         ##        "
    "#        #   # #          #         #               #        #          "
    " #       #  #   #              ###  ####   ####  ####  ###  ####   #### "
    "  #      #                        # #   # #     #   # #   #  #    #   # "
    "   #     #                     #### #   # #     #   # #####  #    #   # "
    "    #    #                    #   # #   # #     #   # #      #     #### "
    "    #  ###                     #### ####   ####  ####  ###   #        # "
    "                  #####                                            ###  "
    "#       #      #  #      ##                                             "
    "#                 #       #                                             "
    "####   ##     ##  #  #    #   ## #  ####   ###  ####   #### # ##   #### "
    "#   #   #      #  # #     #   # # # #   # #   # #   # #   # ##  # #     "
    "#   #   #      #  ###     #   # # # #   # #   # #   # #   # #      ###  "
    "#   #   #      #  #  #    #   # # # #   # #   # ####   #### #         # "
    "#   #  ###  #  #  #   #  ###  # # # #   #  ###  #         # #     ####  "
    "             ##                                 #         #             "
    " #                                           ##   #   ##          ##### "
    " #                                          #     #     #         #   # "
    "####  #   # #   # #   # #   # #   # #####   #     #     #    #    #   # "
    " #    #   # #   # #   #  # #  #   #    #  ##      #      ## # # # #   # "
    " #    #   # #   # # # #   #   #   #   #     #     #     #      #  #   # "
    " #    #   #  # #  # # #  # #   ####  #      #     #     #         #   # "
    "  ##   ####   #    # #  #   #     # #####    ##   #   ##          ##### "
    "                               ###                                      ";

}  // namespace

const Texture& texture() {
  static const Texture dots = [] {
    Image image(sheet_width, sheet.size() / sheet_width);
    std::transform(sheet.begin(), sheet.end(), image.pixels.begin(),
                   [](char dot) { return (dot == '#' ? white : black).to_rgba8(); });
    return Texture(image, {.format = TextureFormat::i4,
                           .sampling = {.wrap = Wrap::clamp, .filter = Filter::nearest}});
  }();
  return dots;
}

Rect glyph(char character) {
  const int number = (character >= ' ' && character <= '~' ? character : '~' + 1) - ' ';
  const int left = number % glyphs_across * glyph_width;
  const int top = number / glyphs_across * glyph_height;
  return {left, top, left + glyph_width, top + glyph_height};
}

}  // namespace vaquita::api::font
