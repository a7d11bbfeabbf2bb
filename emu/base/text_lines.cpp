#include "base/text_lines.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vaquita/base/error.hpp>

namespace vaquita {

std::string_view without_byte_order_mark(std::string_view text) {
  constexpr std::string_view mark = "\xEF\xBB\xBF";
  return text.substr(text.starts_with(mark) ? mark.size() : 0);
}

void for_each_line(std::string_view text, std::string_view name,
                   const std::function<void(std::string_view line, int number)>& read) {
  text = without_byte_order_mark(text);
  for (int number = 1; !text.empty(); ++number) {
    const std::string_view line(text.begin(), std::ranges::find_if(text, [](char letter) {
                                  return letter == '\r' || letter == '\n';
                                }));
    try {
      if (line.find('\0') != line.npos) throw Error("it is not UTF-8 text; save it as that");
      read(line, number);
    } catch (const Error& error) {
      throw Error(fmt::format("{}:{}: {}", name, number, error.what()));
    }
    text.remove_prefix(line.size());
    if (!text.empty()) text.remove_prefix(text.starts_with("\r\n") ? 2 : 1);
  }
}

}  // namespace vaquita
