// Reading and writing the text form of TimingConstants.
#include <fmt/format.h>

#include <bit>
#include <locale>
#include <sstream>
#include <vaquita/base/error.hpp>
#include <vaquita/gpu/timing.hpp>

#include "base/names.hpp"
#include "base/text_lines.hpp"

namespace vaquita {
namespace {

/// The members of TimingConstants, in order. That struct holds nothing but TimingConstant members,
/// so it has the layout of this array, and its declaration can be the only list of the constants.
using ConstantTable = std::array<TimingConstant, sizeof(TimingConstants) / sizeof(TimingConstant)>;

static_assert(sizeof(ConstantTable) == sizeof(TimingConstants) &&
              std::is_standard_layout_v<TimingConstants>);

ConstantTable as_table(const TimingConstants& constants) {
  return std::bit_cast<ConstantTable>(constants);
}

/// It keeps the model's caches and queues, which some constants give the size of, within reason.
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

/// Applies a line of the form "name = value standing  # comment". A new value with no standing is a
/// guess.
void parse_constant(ConstantTable& table, std::string line) {
  line.erase(std::min(line.size(), line.find('#')));
  std::ranges::transform(line, line.begin(), [](char letter) {
    return letter == '=' ? ' ' : std::tolower(letter, std::locale::classic());
  });
  std::istringstream words(line);
  words.imbue(std::locale::classic());
  std::string name;
  if (!(words >> name)) return;
  const std::span constants(table);
  const auto constant = std::ranges::find(constants, name, &TimingConstant::name);
  if (constant == constants.end()) throw Error(fmt::format("there is no constant '{:.40}'", name));

  const double before = constant->value;
  if (!(words >> constant->value)) throw Error(name + " needs a number");
  check_constant(*constant);
  if (constant->value != before) constant->standing = Standing::guessed;
  for (std::string word; words >> word;) constant->standing = parse_standing(word);
}

}  // namespace

void TimingConstants::parse(std::string_view text, std::string_view origin) {
  auto table = as_table(*this);
  for_each_line(text, origin,
                [&](std::string_view line, int) { parse_constant(table, std::string(line)); });
  *this = std::bit_cast<TimingConstants>(table);
}

void TimingConstants::check() const { std::ranges::for_each(as_table(*this), check_constant); }

std::string TimingConstants::to_text() const {
  std::string text;
  for (const TimingConstant& constant : as_table(*this)) {
    text += fmt::format("{:<18} = {:<5} {:<9}  # {}\n", constant.name, constant.value,
                        name_of(constant.standing), constant.meaning);
  }
  return text;
}

}  // namespace vaquita
