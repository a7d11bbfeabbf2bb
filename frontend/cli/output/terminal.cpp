#include "cli/output/terminal.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <cstdio>
#include <utility>
#include <vaquita/base/files.hpp>

#include "base/system_calls.hpp"

namespace vaquita::cli {
namespace {

using namespace std::chrono_literals;

constexpr const char* erase_line = "\r\033[K";

bool on_terminal() { return is_terminal(stderr); }

void print_message(std::string_view kind, std::string_view message) {
  std::fflush(stdout);
  const std::string line =
      fmt::format("{}vaquita: {}{}\n", on_terminal() ? erase_line : "", kind, printable(message));
  std::fputs(line.c_str(), stderr);
}

}  // namespace

void print_line(std::string_view text) { std::puts(printable(text).c_str()); }

void print_error(std::string_view message) { print_message("", message); }

void print_warning(std::string_view message) { print_message("warning: ", message); }

bool is_output_a_terminal() { return is_terminal(stdout); }

void flush_output() {
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
    throw Error("standard output: cannot write: " + std::generic_category().message(errno));
  }
}

void write_output(const std::filesystem::path& path, ByteSpan bytes) {
  if (!path.empty() && path != "-") return write_file(path, bytes);
  std::fwrite(bytes.data(), 1, bytes.size(), stdout);
  flush_output();
}

ProgressBar::ProgressBar(std::string unit, std::optional<std::size_t> total)
    : unit_(std::move(unit)),
      total_(total),
      next_drawing_(on_terminal() ? started_ + 500ms : Clock::time_point::max()) {}

void ProgressBar::update(std::size_t done) {
  const Clock::time_point now = Clock::now();
  if (now < next_drawing_) return;
  next_drawing_ = now + 100ms;
  std::string line = fmt::format("{} {}", done, unit_);
  if (total_ >= done && done > 0) {
    constexpr std::size_t width = 30;
    const double part = static_cast<double>(done) / static_cast<double>(*total_);
    const double seconds = std::chrono::duration<double>(now - started_).count();
    line = fmt::format("[{:{}}] {}/{} {}, {:.0f} s left",
                       std::string(static_cast<std::size_t>(part * width), '#'), width, done,
                       *total_, unit_, seconds / part - seconds);
  }
  std::fflush(stdout);
  std::fputs((erase_line + line).c_str(), stderr);
  shown_ = true;
}

void ProgressBar::make_way() {
  if (shown_ && is_output_a_terminal()) hide();
}

void ProgressBar::hide() {
  if (std::exchange(shown_, false)) std::fputs(erase_line, stderr);
}

}  // namespace vaquita::cli
