#include "stream/text/lexer.hpp"

#include <fmt/format.h>

#include <numeric>
#include <vector>

#include "base/lower_case.hpp"
#include "base/text_lines.hpp"

namespace vaquita::text {
namespace {

constexpr std::size_t longest_quote = 40;

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool ends_line(char c) { return c == '\n' || c == '\r'; }
constexpr bool is_symbol(char c) { return c == '=' || c == '[' || c == ']' || c == '&'; }

/// A comma is a blank, except before a digit, where it may be meant as a decimal point.
constexpr bool is_blank(std::string_view text, std::size_t at) {
  if (text[at] == ',') return at + 1 == text.size() || !is_digit(text[at + 1]);
  return text[at] == ' ' || (text[at] >= '\t' && text[at] <= '\r');
}

/// Searching for one character is far quicker than for either of two. It takes a stretch at a time,
/// since a text may well have none of one of them.
std::size_t end_of_line(std::string_view text, std::size_t from) {
  constexpr std::size_t stretch_size = 256;
  for (; from < text.size(); from += stretch_size) {
    const std::string_view stretch = text.substr(from, stretch_size);
    const std::size_t feed = stretch.find('\n');
    const std::size_t end = std::min(feed, stretch.substr(0, feed).find('\r'));
    if (end != stretch.npos) return from + end;
  }
  return text.size();
}

std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t replaced = diagonal + (letter == to[i - 1] ? 0 : 1);
      diagonal = row[i];
      row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

bool spells(std::string_view word, std::string_view name) {
  return std::ranges::equal(word, name, {}, to_lower);
}

bool is_numeric(std::string_view word) {
  if (word.empty()) return false;
  return is_digit(word[0]) || word[0] == '-' || word[0] == '+' || word[0] == '.' ||
         spells(word, "nan") || spells(word, "inf");
}

std::string in_quotes(std::string_view word) {
  std::string quote = "'";
  for (const char c : word.substr(0, longest_quote)) {
    quote += c >= ' ' && c <= '~' ? std::string(1, c) : fmt::format("\\x{:02x}", u8(c));
  }
  return quote + (word.size() > longest_quote ? "...'" : "'");
}

void throw_unknown(std::string_view what, std::string_view word,
                   std::span<const std::string_view> names) {
  const std::string typed = lower_case(word.substr(0, longest_quote));
  const auto nearest = std::ranges::min(names, {}, [&](std::string_view name) {
    return name.empty() ? SIZE_MAX : edit_distance(typed, name);
  });
  throw SyntaxError(
      word, fmt::format("unknown {} {}; did you mean '{}'?", what, in_quotes(word), nearest));
}

Lexer::Lexer(std::string_view text) : text_(without_byte_order_mark(text)) {
  next_ = text_.substr(0, 0);
  advance();
  opens_line_ = true;
}

std::string_view Lexer::next_statement() {
  if (more_on_line()) throw SyntaxError(next_, fmt::format("unexpected {}", in_quotes(next_)));
  return advance();
}

std::string_view Lexer::take(std::string_view what) {
  if (!more()) throw SyntaxError(end_of_last(), fmt::format("expected {}", what));
  return advance();
}

bool Lexer::accept(std::string_view symbol) {
  if (next_ != symbol || !more()) return false;
  advance();
  return true;
}

std::string_view Lexer::advance() {
  std::size_t start = cursor_;
  opens_line_ = false;
  while (start < text_.size()) {
    if (text_[start] == '#') {
      start = end_of_line(text_, start);
    } else if (is_blank(text_, start)) {
      opens_line_ |= ends_line(text_[start++]);
    } else {
      break;
    }
  }
  opens_line_ |= start == text_.size();

  std::size_t end = start;
  while (end < text_.size() && !is_blank(text_, end) && !is_symbol(text_[end]) && text_[end] != '#')
    ++end;
  if (end == start && end < text_.size()) ++end;
  cursor_ = end;
  last_ = next_;
  next_ = text_.substr(start, end - start);
  return last_;
}

Lexer::Position Lexer::position_of(const char* word) {
  const auto target = static_cast<std::size_t>(word - text_.data());
  if (target < counted_) {
    counted_ = 0;
    position_ = {};
  }
  for (; counted_ < target; ++counted_) {
    const bool breaks = ends_line(text_[counted_]) && text_.substr(counted_, 2) != "\r\n";
    position_ =
        breaks ? Position{position_.line + 1, 1} : Position{position_.line, position_.column + 1};
  }
  return position_;
}

}  // namespace vaquita::text
