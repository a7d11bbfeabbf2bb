// What the program says. Results go to standard output; everything else goes to standard error.
#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <string>
#include <vaquita/base/types.hpp>

#include "base/format.hpp"

namespace vaquita::cli {

/// Writes printable(text) and a line break to standard output.
void print_line(std::string_view text);
void print_error(std::string_view message);
void print_warning(std::string_view message);
bool is_output_a_terminal();
/// Throws Error if standard output has failed.
void flush_output();
/// Writes a file as write_file does, or standard output if the path is empty or "-".
void write_output(const std::filesystem::path& path, ByteSpan bytes);

/// Appears only on a terminal, and only once the work has proved slow.
class ProgressBar {
 public:
  ProgressBar(std::string unit, std::optional<std::size_t> total);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { hide(); }

  void update(std::size_t done);
  /// A later update draws the bar again.
  void hide();
  /// Hides the bar if a line on standard output would run into it.
  void make_way();

 private:
  using Clock = std::chrono::steady_clock;

  std::string unit_;
  std::optional<std::size_t> total_;
  Clock::time_point started_ = Clock::now();
  Clock::time_point next_drawing_;
  bool shown_ = false;
};

}  // namespace vaquita::cli
