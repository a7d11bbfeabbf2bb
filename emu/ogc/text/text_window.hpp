// Draws in the window of one text console, and moves its cursor. Columns and rows count from 1.
#pragma once

#include <ogc/console.h>

#include "ogc/runtime/framebuffers.hpp"

namespace vaquita::ogc {

class TextWindow {
 public:
  /// Which part of a row or of the window is cleared, as escape sequences number it.
  enum class Part : u8 { from_cursor, before_cursor, whole };

  /// `area` starts at the console's first pixel. Nothing is written outside it.
  TextWindow(PrintConsole& console, std::span<u8> area, Framebuffers& framebuffers)
      : console_(console), area_(area), framebuffers_(framebuffers) {}

  PrintConsole& console() const { return console_; }

  /// Draws a letter, or obeys a backspace, tab, line feed or carriage return.
  void print(u8 letter);
  /// The cursor stops at the window's edges.
  void move_cursor(int column, int row);
  void clear_in_row(Part part);
  void clear(Part part);

 private:
  std::span<u8> pixels(int column, int row, int line, int columns) const;
  void draw(u8 letter);
  void clear_columns(int row, int first, int end);
  void start_new_row();

  PrintConsole& console_;
  std::span<u8> area_;
  Framebuffers& framebuffers_;
};

}  // namespace vaquita::ogc
