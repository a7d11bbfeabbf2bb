// Evidence for the colours and the flags' values: libogc's console.c.
#include "ogc/text/text_style.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace vaquita::ogc {
namespace {

namespace text_flag {
constexpr u32 bold = 1 << 0;
constexpr u32 faint = 1 << 1;
constexpr u32 underlined = 1 << 3;
constexpr u32 reversed = 1 << 6;
constexpr u32 crossed_out = 1 << 8;
constexpr u32 ink_is_pair = 1 << 9;  // Otherwise `fg` is a number in the palette.
constexpr u32 paper_is_pair = 1 << 10;
constexpr u32 bright_ink = 1 << 11;
constexpr u32 bright_paper = 1 << 12;
}  // namespace text_flag

/// The palette is eight colours, then their bright forms, then their faint ones.
constexpr u32 hues = 8;

u32 pair_of_color(int red, int green, int blue) {
  const auto limited = [](int level) { return std::clamp(level % 256, 16, 240); };
  const int r = limited(red);
  const int g = limited(green);
  const int b = limited(blue);
  const auto y = static_cast<u32>((77 * r + 150 * g + 29 * b) / 256);
  const auto u = static_cast<u32>((112 * b - 74 * g - 38 * r) / 256 + 128);
  const auto v = static_cast<u32>((112 * r - 94 * g - 18 * b) / 256 + 128);
  return y << 24 | u << 16 | y << 8 | v;
}

u32 palette_pair(u32 number) {
  constexpr std::array<int, 3> color_levels{128, 255, 80};
  constexpr std::array<int, 3> white_levels{192, 255, 112};
  const u32 hue = number % hues;
  const int level = (hue == CONSOLE_COLOR_WHITE ? white_levels : color_levels)[number / hues % 3];
  const auto part = [&](u32 primary) { return (hue & primary) != 0 ? level : 0; };
  return pair_of_color(part(CONSOLE_COLOR_RED), part(CONSOLE_COLOR_GREEN),
                       part(CONSOLE_COLOR_BLUE));
}

/// A terminal's colours 16 to 255 are a cube with six levels to a side, and then 24 greys.
u32 terminal_pair(int number) {
  constexpr int first_of_cube = 16;
  constexpr int first_grey = 232;
  if (number >= first_grey) {
    const int grey = 8 + 10 * (number - first_grey);
    return pair_of_color(grey, grey, grey);
  }
  const auto level = [&](int place) {
    const int step = (number - first_of_cube) / place % 6;
    return step == 0 ? 0 : 55 + 40 * step;
  };
  return pair_of_color(level(36), level(6), level(1));
}

/// The ink or the paper of a console.
struct TextLayer {
  unsigned& color;
  unsigned& flags;
  u32 is_pair_flag;

  void set_number(int number) const {
    color = static_cast<u32>(number);
    flags &= ~is_pair_flag;
  }
  void set_pair(u32 pair) const {
    color = pair;
    flags |= is_pair_flag;
  }
};

/// Takes "5;N" or "2;R;G;B", and returns how many of the codes it has used.
std::size_t set_extended_color(const TextLayer& layer, std::span<const int> codes) {
  const int form = codes.empty() ? 0 : codes[0];
  const std::size_t length = form == 5 ? 2 : form == 2 ? 4 : 1;
  if (codes.size() < length) return codes.size();
  if (form == 2) layer.set_pair(pair_of_color(codes[1], codes[2], codes[3]));
  if (form == 5 && codes[1] < 16) layer.set_number(codes[1]);
  if (form == 5 && codes[1] >= 16 && codes[1] < 256) layer.set_pair(terminal_pair(codes[1]));
  return length;
}

/// The codes from `first` to `last` clear some flags and set others.
struct FlagCodes {
  int first, last;
  u32 cleared, set;
};
constexpr std::array<FlagCodes, 13> flag_codes{{
    {0, 0, UINT32_MAX, 0},
    {1, 1, text_flag::faint, text_flag::bold},
    {2, 2, text_flag::bold, text_flag::faint},
    {4, 4, 0, text_flag::underlined},
    {7, 7, 0, text_flag::reversed},
    {9, 9, 0, text_flag::crossed_out},
    {21, 21, text_flag::bold, 0},
    {22, 22, text_flag::bold | text_flag::faint, 0},
    {24, 24, text_flag::underlined, 0},
    {27, 27, text_flag::reversed, 0},
    {29, 29, text_flag::crossed_out, 0},
    {90, 97, text_flag::faint, text_flag::bright_ink},
    {100, 107, text_flag::faint, text_flag::bright_paper},
}};

}  // namespace

TextStyle letter_style(const PrintConsole& console) {
  const auto has = [&](u32 flags) { return (console.flags & flags) != 0; };
  const u32 ink_offset = has(text_flag::bold | text_flag::bright_ink) ? hues
                         : has(text_flag::faint)                      ? 2 * hues
                                                                      : 0;
  const u32 paper_offset = has(text_flag::bright_paper) ? hues : 0;
  TextStyle style{
      .ink = has(text_flag::ink_is_pair) ? console.fg : palette_pair(console.fg + ink_offset),
      .paper = has(text_flag::paper_is_pair) ? console.bg : palette_pair(console.bg + paper_offset),
      .is_underlined = has(text_flag::underlined),
      .is_crossed_out = has(text_flag::crossed_out)};
  if (has(text_flag::reversed)) std::swap(style.ink, style.paper);
  return style;
}

u32 blank_color(const PrintConsole& console) {
  return (console.flags & text_flag::paper_is_pair) != 0 ? console.bg : palette_pair(console.bg);
}

void set_text_style(PrintConsole& console, std::span<const int> codes) {
  const TextLayer ink{console.fg, console.flags, text_flag::ink_is_pair};
  const TextLayer paper{console.bg, console.flags, text_flag::paper_is_pair};
  for (std::size_t next = 0; next < codes.size();) {
    const int code = codes[next++];
    for (const FlagCodes& change : flag_codes) {
      if (code >= change.first && code <= change.last)
        console.flags = (console.flags & ~change.cleared) | change.set;
    }
    if (code == 0 || code == 39) ink.set_number(CONSOLE_COLOR_WHITE);
    if (code == 0 || code == 49) paper.set_number(CONSOLE_COLOR_BLACK);
    if (code == 38 || code == 48)
      next += set_extended_color(code == 38 ? ink : paper, codes.subspan(next));

    // In the thirties, forties, nineties and from 100, the last digit is a hue.
    const int tens = code / 10;
    if (code % 10 > CONSOLE_COLOR_WHITE) continue;
    if (tens == 3 || tens == 9) ink.set_number(code % 10);
    if (tens == 4 || tens == 10) paper.set_number(code % 10);
  }
}

}  // namespace vaquita::ogc
