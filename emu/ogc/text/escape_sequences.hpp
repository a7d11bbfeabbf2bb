// Tells letters from the escape sequences among them, and obeys those that libogc's console knows.
#pragma once

#include <vector>

#include "ogc/text/text_window.hpp"

namespace vaquita::ogc {

class EscapeSequences {
 public:
  /// Takes the next byte of the text. A sequence may be split between any two calls.
  void take(u8 byte, TextWindow& window);

 private:
  enum class State : u8 { text, after_escape, in_sequence };

  void take_in_sequence(u8 byte, TextWindow& window);
  void obey(u8 command, TextWindow& window) const;

  State state_ = State::text;
  std::vector<int> numbers_;
  bool in_number_ = false;
};

}  // namespace vaquita::ogc
