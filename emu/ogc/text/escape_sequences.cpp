#include "ogc/text/escape_sequences.hpp"

#include <algorithm>
#include <utility>

#include "ogc/text/text_style.hpp"

namespace vaquita::ogc {

void EscapeSequences::take(u8 byte, TextWindow& window) {
  constexpr u8 escape = 0x1B;
  if (state_ == State::in_sequence) return take_in_sequence(byte, window);
  if (state_ == State::text && byte == escape) {
    state_ = State::after_escape;
  } else if (state_ == State::after_escape && byte == '[') {
    state_ = State::in_sequence;
    numbers_.clear();
    in_number_ = false;
  } else {
    if (std::exchange(state_, State::text) == State::after_escape) window.print(escape);
    window.print(byte);
  }
}

/// As in libogc, a number that is left out takes no place, so "[;5H" goes to row 5.
void EscapeSequences::take_in_sequence(u8 byte, TextWindow& window) {
  constexpr int largest_number = 99'999;
  constexpr std::size_t most_numbers = 16;
  if (byte >= '0' && byte <= '9') {
    if (!std::exchange(in_number_, true) && numbers_.size() < most_numbers) numbers_.push_back(0);
    numbers_.back() = std::min(10 * numbers_.back() + (byte - '0'), largest_number);
  } else if (byte == ';') {
    in_number_ = false;
  } else {
    state_ = State::text;
    obey(byte, window);
  }
}

void EscapeSequences::obey(u8 command, TextWindow& window) const {
  const auto number = [&](std::size_t index, int otherwise) {
    return index < numbers_.size() ? numbers_[index] : otherwise;
  };
  PrintConsole& console = window.console();
  const int distance = number(0, 1);
  const int part = number(0, 0);
  switch (command) {
    case 'A':
      console.cursorY = std::max(console.cursorY - distance, 1);
      return;
    case 'B':
      console.cursorY = std::min(console.cursorY + distance, console.windowHeight);
      return;
    case 'C':
      return window.move_cursor(console.cursorX + distance, console.cursorY);
    case 'D':
      return window.move_cursor(console.cursorX - distance, console.cursorY);
    case 'H':
    case 'f':
      return window.move_cursor(number(1, 1), number(0, 1));
    case 'J':
      // 3 also clears the rows that have scrolled away, of which there are none.
      if (part <= 3) window.clear(static_cast<TextWindow::Part>(std::min(part, 2)));
      return;
    case 'K':
      if (part <= 2) window.clear_in_row(static_cast<TextWindow::Part>(part));
      return;
    case 's':
      console.prevCursorX = console.cursorX;
      console.prevCursorY = console.cursorY;
      return;
    case 'u':
      console.cursorX = console.prevCursorX;
      console.cursorY = console.prevCursorY;
      return;
    case 'm':
      return set_text_style(console, numbers_.empty() ? std::vector{0} : numbers_);
    default:
      return;
  }
}

}  // namespace vaquita::ogc
