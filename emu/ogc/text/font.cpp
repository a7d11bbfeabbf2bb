#include "ogc/text/font.hpp"

#include <string_view>

namespace vaquita::ogc {
namespace {

/// ASCII from the space onwards, and then the empty box. Each row is drawn twice.
constexpr std::string_view font_sheet =
    "          ##     ## ##   #  #     ##    ##   #   ###      ##       ##    ##             "
    "          ##     ## ##   #  #    #####  ##  ##  ## ##     ##      ##      ##    # ## #  "
    "          ##     #  #   ######  # ##       ##   ## ##     #      ##        ##    ####   "
    "          ##             #  #    ####     ##     ###             ##        ##     ##    "
    "          ##            ######    ## #   ##     ## # ##          ##        ##    ####   "
    "                         #  #   #####   ##  ##  ##  ##            ##      ##    # ## #  "
    "          ##             #  #     ##    #   ##   ### ##            ##    ##             "
    "                                                                                        "
    "                                     ##  #####     ##    #####  ######  ##  ##  ####### "
    "  ##                                ##  ##   ##  ####   ##   ##      ## ##  ##  ##      "
    "  ##                                ##  ##   ##    ##        ##      ## ##  ##  ##      "
    "######           #####             ##   ## # ##    ##      ###    ####  ####### ######  "
    "  ##                              ##    ##   ##    ##    ###         ##     ##       ## "
    "  ##      ##                      ##    ##   ##    ##   ##           ##     ##       ## "
    "          ##              ##     ##      #####   ###### ####### ######      ##  ######  "
    "         ##                                                                             "
    " #####  #######  #####   #####                                           #####   #####  "
    "##           ## ##   ## ##   ##                     ##          ##      ##   ## ##   ## "
    "##          ##  ##   ## ##   ##   ##      ##      ###   ######   ###         ## ## #### "
    "######     ##    #####   ######                 ##                  ##     ###  ## # ## "
    "##   ##    ##   ##   ##      ##                   ###   ######   ###      ##    ## ###  "
    "##   ##   ##    ##   ##      ##   ##      ##        ##          ##              ##      "
    " #####    ##     #####   #####            ##                              ##     #####  "
    "                                         ##                                             "
    " #####  ######   ###### ######  ####### #######  ###### ##   ## ######     #### ##   ## "
    "##   ## ##   ## ##      ##   ## ##      ##      ##      ##   ##   ##         ## ##  ##  "
    "##   ## ##   ## ##      ##   ## ##      ##      ##      ##   ##   ##         ## ## ##   "
    "####### ######  ##      ##   ## #####   #####   ##  ### #######   ##         ## ####    "
    "##   ## ##   ## ##      ##   ## ##      ##      ##   ## ##   ##   ##         ## ## ##   "
    "##   ## ##   ## ##      ##   ## ##      ##      ##   ## ##   ##   ##    ##   ## ##  ##  "
    "##   ## ######   ###### ######  ####### ##       ###### ##   ## ######   #####  ##   ## "
    "                                                                                        "
    "##      ##   ## ##   ##  #####  ######   #####  ######   ###### ######  ##   ## ##   ## "
    "##      ### ### ###  ## ##   ## ##   ## ##   ## ##   ## ##        ##    ##   ## ##   ## "
    "##      ## # ## ###  ## ##   ## ##   ## ##   ## ##   ## ##        ##    ##   ## ##   ## "
    "##      ## # ## ## # ## ##   ## ######  ##   ## ######   #####    ##    ##   ##  ## ##  "
    "##      ##   ## ##  ### ##   ## ##      ##   ## ##   ##      ##   ##    ##   ##  ## ##  "
    "##      ##   ## ##  ### ##   ## ##      ## # ## ##   ##      ##   ##    ##   ##   ###   "
    "####### ##   ## ##   ##  #####  ##       #####  ##   ## ######    ##     #####    ###   "
    "                                             ##                                         "
    "##   ## ##   ## ##  ##  #######  ####   ##       ####     ##             ##             "
    "##   ## ##   ## ##  ##      ##   ##      ##        ##    ####             ##            "
    "##   ##  ## ##  ##  ##     ##    ##      ##        ##   ##  ##                   #####  "
    "## # ##   ###    ####     ##     ##       ##       ##                                ## "
    "## # ##  ## ##    ##     ##      ##        ##      ##                            ###### "
    "## # ## ##   ##   ##    ##       ##        ##      ##                           ##   ## "
    " ## ##  ##   ##   ##    #######  ####       ##   ####                            ###### "
    "                                                                #######                 "
    "##                   ##            ####         ##         ##       ##  ##      ####    "
    "##                   ##           ##            ##                      ##        ##    "
    "######   ######  ######  #####  ######   ###### ######   ####     ####  ##   ##   ##    "
    "##   ## ##      ##   ## ##   ##   ##    ##   ## ##   ##    ##       ##  ##  ##    ##    "
    "##   ## ##      ##   ## #######   ##    ##   ## ##   ##    ##       ##  #####     ##    "
    "##   ## ##      ##   ## ##        ##     ###### ##   ##    ##       ##  ##  ##    ##    "
    "######   ######  ######  ######   ##         ## ##   ##  ######     ##  ##   ##    #### "
    "                                         #####                  #####                   "
    "                                                          ##                            "
    "                                                          ##                            "
    "######  ######   #####  ######   ######  ## ###  ###### ####### ##   ## ##   ## ##   ## "
    "## # ## ##   ## ##   ## ##   ## ##   ##  ###    ##        ##    ##   ## ##   ## ## # ## "
    "## # ## ##   ## ##   ## ##   ## ##   ##  ##      #####    ##    ##   ##  ## ##  ## # ## "
    "## # ## ##   ## ##   ## ##   ## ##   ##  ##          ##   ##    ##   ##  ## ##  ## # ## "
    "## # ## ##   ##  #####  ######   ######  ##     ######     ####  ######   ###    ## ##  "
    "                        ##           ##                                                 "
    "                           ###    ##    ###                                             "
    "                          ##      ##      ##            ######                          "
    "##   ## ##   ## #######   ##      ##      ##     ##   # #    #                          "
    " ## ##  ##   ##     ##  ###       ##       ###  # ### # #    #                          "
    "  ###   ##   ##   ###     ##      ##      ##    #   ##  #    #                          "
    " ## ##   ######  ##       ##      ##      ##            #    #                          "
    "##   ##      ## #######    ###    ##    ###             ######                          "
    "         #####                    ##                                                    ";
constexpr int letters_across_sheet = 11;
constexpr int empty_box = 0x7F;

/// What the accented letters are drawn as. A space stands for the empty box.
constexpr int first_accented = 0x80;
constexpr std::string_view unaccented = "CueaaaaceeeiiiAAE  ooouuyOU     aiounN";

/// How many lines lead up, down, left and right from the middle of each piece of a frame.
constexpr int first_frame_piece = 0xB3;
constexpr std::array<std::string_view, 40> frame_pieces{
    "1100", "1110", "1120", "2210", "0210", "0120", "2220", "2200", "0220", "2020",
    "2010", "1020", "0110", "1001", "1011", "0111", "1101", "0011", "1111", "1102",
    "2201", "2002", "0202", "2022", "0222", "2202", "0022", "2222", "1022", "2011",
    "0122", "0211", "2001", "1002", "0102", "0201", "2211", "1122", "1010", "0101"};

bool has_sheet_dot(int letter, int x, int y) {
  const int row = (letter - ' ') / letters_across_sheet * letter_height / 2 + y / 2;
  const int column = (letter - ' ') % letters_across_sheet * letter_width + x;
  return font_sheet[row * letters_across_sheet * letter_width + column] == '#';
}

bool has_frame_dot(std::string_view lines, int x, int y) {
  // From the middle, in steps of two dots, which is how thick a line is.
  const int right = (x + 1) / 2 - 2;
  const int down = (y + 1) / 2 - 4;
  const auto on_line = [](char count, int aside) {
    return count == '1' ? aside == 0 : count == '2' && (aside == -1 || aside == 1);
  };
  // A line runs on past the middle to meet the further of two that cross it.
  const int past_row = lines.substr(2).find('2') != std::string_view::npos ? 1 : 0;
  const int past_column = lines.find('2') < 2 ? 1 : 0;
  return (down <= past_row && on_line(lines[0], right)) ||
         (down >= -past_row && on_line(lines[1], right)) ||
         (right <= past_column && on_line(lines[2], down)) ||
         (right >= -past_column && on_line(lines[3], down));
}

bool has_dot(int letter, int x, int y) {
  switch (letter) {
    case 0xB0:  // The three shades.
      return (x + 2 * y) % 4 == 0;
    case 0xB1:
      return (x + y) % 2 == 0;
    case 0xB2:
      return (x + 2 * y) % 4 != 0;
    case 0xDB:  // The whole block, and its four halves.
      return true;
    case 0xDC:
      return y >= letter_height / 2;
    case 0xDD:
      return x < letter_width / 2;
    case 0xDE:
      return x >= letter_width / 2;
    case 0xDF:
      return y < letter_height / 2;
    case 0xFF:  // A space that does not break.
      return false;
    default:
      break;
  }
  if (letter >= ' ' && letter < empty_box) return has_sheet_dot(letter, x, y);
  const auto piece = static_cast<std::size_t>(letter - first_frame_piece);
  if (piece < frame_pieces.size()) return has_frame_dot(frame_pieces[piece], x, y);
  const auto accented = static_cast<std::size_t>(letter - first_accented);
  const bool has_stand_in = accented < unaccented.size() && unaccented[accented] != ' ';
  return has_sheet_dot(has_stand_in ? unaccented[accented] : empty_box, x, y);
}

}  // namespace

Font make_font() {
  Font font{};
  for (int row = 0; row < std::ssize(font); ++row) {
    for (int x = 0; x < letter_width; ++x) {
      const bool is_set = has_dot(row / letter_height, x, row % letter_height);
      font[row] = static_cast<u8>(font[row] << 1 | (is_set ? 1 : 0));
    }
  }
  return font;
}

}  // namespace vaquita::ogc
