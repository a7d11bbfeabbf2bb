// Evidence for where the cursor goes: libogc's console.c.
#include "ogc/text/text_window.hpp"

#include <algorithm>

#include "ogc/text/font.hpp"
#include "ogc/text/text_style.hpp"
#include "stream/live/xfb.hpp"

namespace vaquita::ogc {
namespace {

constexpr int letter_bytes = letter_width * ScanOut::bytes_per_pixel;

/// A pixel is its own Y, and then U or V. Each pair takes those two from its left pixel.
std::array<u8, letter_bytes> line_of_letter(u8 dots, const TextStyle& style) {
  const auto color_at = [&](int x) { return (dots << x & 0x80) != 0 ? style.ink : style.paper; };
  std::array<u8, letter_bytes> bytes{};
  for (int byte = 0; byte < letter_bytes; ++byte) {
    const int x = byte / 2;
    const bool is_luma = byte % 2 == 0;
    bytes[byte] = static_cast<u8>(color_at(is_luma ? x : x - x % 2) >> (24 - 8 * (byte % 4)));
  }
  return bytes;
}

}  // namespace

/// One line of pixels through some letters of a row. Empty unless all of it is in the area.
std::span<u8> TextWindow::pixels(int column, int row, int line, int columns) const {
  const s64 y = (s64{console_.windowY} + row - 2) * letter_height + line;
  const s64 start = y * console_.con_stride + (s64{console_.windowX} + column - 2) * letter_bytes;
  const s64 size = s64{columns} * letter_bytes;
  if (start < 0 || size < 0 || start + size > std::ssize(area_)) return {};
  return area_.subspan(start, size);
}

void TextWindow::draw(u8 letter) {
  const int index = letter - console_.font.asciiOffset;
  if (index < 0 || index >= console_.font.numChars) return;
  const TextStyle style = letter_style(console_);
  for (int line = 0; line < letter_height; ++line) {
    const bool is_ruled = (style.is_underlined && line >= letter_height - 2) ||
                          (style.is_crossed_out && (line + 1) / 2 == letter_height / 4);
    const u8 dots = is_ruled ? u8{0xFF} : console_.font.gfx[index * letter_height + line];
    const std::span<u8> place = pixels(console_.cursorX, console_.cursorY, line, 1);
    if (!place.empty()) framebuffers_.write(place.data(), line_of_letter(dots, style));
  }
}

void TextWindow::clear_columns(int row, int first, int end) {
  for (int line = 0; line < letter_height; ++line)
    framebuffers_.fill(pixels(first, row, line, end - first), blank_color(console_));
}

void TextWindow::start_new_row() {
  console_.cursorX = 1;
  if (++console_.cursorY <= console_.windowHeight) return;
  console_.cursorY = console_.windowHeight;
  for (int line = 0; line < (console_.windowHeight - 1) * letter_height; ++line) {
    const std::span<u8> above = pixels(1, 1, line, console_.windowWidth);
    if (!above.empty()) framebuffers_.move(above.data(), pixels(1, 2, line, console_.windowWidth));
  }
  clear_in_row(Part::whole);
}

void TextWindow::print(u8 letter) {
  switch (letter) {
    case '\0':
      return;
    case '\b':
      if (console_.cursorX == 1 && console_.cursorY > 1) {
        move_cursor(console_.windowWidth, console_.cursorY - 1);
      } else {
        move_cursor(console_.cursorX - 1, console_.cursorY);
      }
      return draw(' ');
    case '\t': {
      const int tab = std::max(console_.tabSize, 1);
      const int stop = std::min((console_.cursorX - 1) / tab * tab + tab + 1, console_.windowWidth);
      while (console_.cursorX < stop) print(' ');
      return;
    }
    case '\n':
      return start_new_row();
    case '\r':
      console_.cursorX = 1;
      return;
    default:
      // A full row wraps only when another letter comes.
      if (console_.cursorX > console_.windowWidth) start_new_row();
      draw(letter);
      ++console_.cursorX;
  }
}

void TextWindow::move_cursor(int column, int row) {
  console_.cursorX = std::max(std::min(column, console_.windowWidth), 1);
  console_.cursorY = std::max(std::min(row, console_.windowHeight), 1);
}

void TextWindow::clear_in_row(Part part) {
  clear_columns(console_.cursorY, part == Part::from_cursor ? console_.cursorX : 1,
                part == Part::before_cursor ? console_.cursorX : console_.windowWidth + 1);
}

void TextWindow::clear(Part part) {
  clear_in_row(part);
  const int first = part == Part::from_cursor ? console_.cursorY + 1 : 1;
  const int last = part == Part::before_cursor ? console_.cursorY - 1 : console_.windowHeight;
  for (int row = first; row <= last; ++row) clear_columns(row, 1, console_.windowWidth + 1);
  if (part != Part::whole) return;
  console_.cursorX = console_.cursorY = console_.prevCursorX = console_.prevCursorY = 1;
}

}  // namespace vaquita::ogc
