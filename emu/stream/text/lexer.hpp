// Cuts text into statements, and statements into words. A word is a view into the text, so its
// address also says where it is, for error messages.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vaquita/base/error.hpp>

namespace vaquita::text {

class SyntaxError : public Error {
 public:
  SyntaxError(std::string_view word, const std::string& cause) : Error(cause), at_(word.data()) {}

  const char* at() const { return at_; }

 private:
  const char* at_;
};

/// Whether a word spells a lower-case name, in any case.
bool spells(std::string_view word, std::string_view name);
bool is_numeric(std::string_view word);
/// A word in quotes, cut short and cleaned to be fit for a one-line message.
std::string in_quotes(std::string_view word);
/// Throws "unknown WHAT 'word'; did you mean 'NEAREST'?".
[[noreturn]] void throw_unknown(std::string_view what, std::string_view word,
                                std::span<const std::string_view> names);

class Lexer {
 public:
  struct Position {
    std::size_t line = 1;
    std::size_t column = 1;
  };

  explicit Lexer(std::string_view text);

  /// The first word of the next statement; empty at the end of the text. Throws if the statement
  /// before has words left.
  std::string_view next_statement();
  /// Whether the statement goes on. It does so on a new line if that opens with a number or '&'.
  bool more() const { return more_on_line() || is_numeric(next_) || next_ == "&"; }
  bool more_on_line() const { return !opens_line_; }
  std::string_view peek() const { return next_; }
  /// The statement's next word. `what` says what was expected, should there be none.
  std::string_view take(std::string_view what);
  bool accept(std::string_view symbol);
  /// The empty word just after the last one taken.
  std::string_view end_of_last() const { return last_.substr(last_.size()); }

  /// It counts on from the word last asked about, so it is quick if words are asked about in order.
  Position position_of(const char* word);

 private:
  std::string_view advance();

  std::string_view text_;
  std::size_t cursor_ = 0;
  std::string_view last_;
  std::string_view next_;
  bool opens_line_ =
      true;  ///< Whether next_ is the first word on its line, or the end of the text.
  std::size_t counted_ = 0;  ///< How far position_of has counted.
  Position position_;        ///< The line and column that it has reached.
};

}  // namespace vaquita::text
