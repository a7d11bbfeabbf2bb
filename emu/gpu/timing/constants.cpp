#include <fmt/format.h>

#include <bit>
#include <locale>
#include <sstream>
#include <vaquita/base/error.hpp>
#include <vaquita/gpu/timing.hpp>

#include "base/names.hpp"

namespace vaquita {
namespace {

/// TimingConstants holds nothing else, so its declaration is the only list of them.
using ConstantTable = std::array<TimingConstant, sizeof(TimingConstants) / sizeof(TimingConstant)>;

constexpr double largest_constant = 65536;

void check_constant(const TimingConstant& constant) {
  if (constant.value >= constant.least && constant.value <= largest_constant) return;
  throw Error(fmt::format("{} must be a number from {} to {}", constant.name, constant.least,
                          largest_constant));
}

Standing parse_standing(const std::string& word) {
  const auto names = names_of<Standing>();
  const auto found = std::ranges::find(names, word);
  if (found == names.end())
    throw Error(fmt::format("expected measured, published or guessed, not '{}'", word));
  return static_cast<Standing>(found - names.begin());
}

void parse_constant(ConstantTable& table, std::string line) {
  line.erase(std::min(line.size(), line.find('#')));
  std::ranges::transform(line, line.begin(), [](char letter) {
    return letter == '=' ? ' ' : std::tolower(letter, std::locale::classic());
  });
  std::istringstream words(line);
  words.imbue(std::locale::classic());
  std::string name;
  if (!(words >> name)) return;
  auto* constant = std::ranges::find(table, name, &TimingConstant::name);
  if (constant == table.end()) throw Error(fmt::format("there is no constant '{:.40}'", name));

  const double before = constant->value;
  if (!(words >> constant->value)) throw Error(name + " needs a number");
  check_constant(*constant);
  if (constant->value != before) constant->standing = Standing::guessed;
  for (std::string word; words >> word;) constant->standing = parse_standing(word);
}

}  // namespace

void TimingConstants::parse(std::string_view text, std::string_view origin) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  auto table = std::bit_cast<ConstantTable>(*this);
  std::istringstream lines{std::string(text)};
  std::size_t number = 1;
  try {
    for (std::string line; std::getline(lines, line); ++number) parse_constant(table, line);
  } catch (const Error& error) {
    throw Error(fmt::format("{}:{}: {}", origin, number, error.what()));
  }
  *this = std::bit_cast<TimingConstants>(table);
}

void TimingConstants::check() const {
  std::ranges::for_each(std::bit_cast<ConstantTable>(*this), check_constant);
}

std::string TimingConstants::to_text() const {
  std::string text;
  for (const TimingConstant& constant : std::bit_cast<ConstantTable>(*this)) {
    text += fmt::format("{:<18} = {:<5} {:<9}  # {}\n", constant.name, constant.value,
                        name_of(constant.standing), constant.meaning);
  }
  return text;
}

}  // namespace vaquita
