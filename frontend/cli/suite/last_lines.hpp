#pragma once

#include <sstream>
#include <string>
#include <string_view>
#include <vector>

namespace vaquita::cli {

/// Keeps the end of what a program prints, which often says why it has stopped.
class LastLines {
 public:
  void add(std::string_view text) {
    text_ += text;
    if (text_.size() > most_bytes) text_.erase(0, text_.size() - most_bytes);
  }

  /// Without the empty ones.
  std::vector<std::string> lines() const {
    std::vector<std::string> kept;
    std::istringstream stream(text_);
    for (std::string line; std::getline(stream, line);) {
      std::erase(line, '\r');
      if (!line.empty()) kept.push_back(line);
      if (kept.size() > most_lines) kept.erase(kept.begin());
    }
    return kept;
  }

 private:
  static constexpr std::size_t most_bytes = 4096;
  static constexpr std::size_t most_lines = 10;

  std::string text_;
};

}  // namespace vaquita::cli
