// Spells out what a TEV combiner computes.
#include <fmt/format.h>

#include "base/names.hpp"
#include "stream/text/describe.hpp"

namespace vaquita {
namespace text {
namespace {

std::string operand(ColorInput input) {
  const std::string_view name = name_of(input);
  if (input == ColorInput::zero) return "0";
  if (input == ColorInput::half) return "0.5";
  if (input == ColorInput::one) return "1";
  if (name.ends_with("_a")) return fmt::format("{}.aaa", name.substr(0, name.size() - 2));
  return fmt::format("{}.rgb", name);
}

std::string operand(AlphaInput input) {
  return input == AlphaInput::zero ? "0" : fmt::format("{}.a", name_of(input));
}

/// An input as the equation names it, and as it is to be printed. The names alone decide which
/// terms are left out, so an equation has the same shape with numbers as without.
struct Term {
  std::string name;
  std::string amount;  ///< Where it is a colour.
  std::string weight;  ///< Where it is a factor.
};

struct Terms {
  Term a, b, c, d;
  std::string half;
  bool named = false;
};

Terms terms_of(const auto& combiner, const CombinerNumbers* numbers) {
  const auto term = [&](auto input, u32 index) {
    const std::string name = operand(input);
    if (numbers == nullptr) return Term{name, name, name};
    return Term{name, (*numbers)[index], (*numbers)[index] + "/255"};
  };
  return {term(combiner.a, 0),
          term(combiner.b, 1),
          term(combiner.c, 2),
          term(combiner.d, 3),
          numbers == nullptr ? "0.5" : "128",
          numbers == nullptr};
}

/// Empty if it is always zero.
std::string amount_of(const Term& term) { return term.name == "0" ? "" : term.amount; }

std::string mix(const Terms& terms) {
  const auto& [a, b, c, d, half, named] = terms;
  if (a.name == b.name || c.name == "0") return amount_of(a);
  if (c.name == "1") return amount_of(b);
  if (a.name == "0") return b.name == "1" ? c.amount : b.amount + " * " + c.weight;
  if (b.name != "0") return fmt::format("mix({}, {}, {})", a.amount, b.amount, c.weight);
  return a.name == "1" ? fmt::format("({} - {})", a.amount, c.amount)
                       : fmt::format("{} * (1 - {})", a.amount, c.weight);
}

/// An empty side is zero.
std::string sum(const std::string& left, bool subtract, const std::string& right) {
  if (right.empty()) return left;
  if (left.empty()) return subtract ? "-" + right : right;
  return left + (subtract ? " - " : " + ") + right;
}

std::string arithmetic(const auto& combiner, const Terms& terms) {
  std::string value = sum(amount_of(terms.d), combiner.subtract, mix(terms));
  if (combiner.bias != TevBias::zero)
    value = sum(value, combiner.bias == TevBias::minus_half, terms.half);
  if (value.empty()) return "0";
  if (combiner.scale == TevScale::x1) return value;
  constexpr std::array factors{"", " * 2", " * 4", " / 2"};
  if (value.find(' ') != std::string::npos) value = "(" + value + ")";
  return value + factors[static_cast<u32>(combiner.scale)];
}

template <class Combiner>
std::string comparison(const Combiner& combiner, const Terms& terms) {
  if (terms.c.name == "0") return terms.d.amount;
  const auto kind = static_cast<TevComparison>(combiner.scale);
  const auto side = [&](const Term& term, std::string_view letter) {
    if (kind == TevComparison::each) return term.amount;
    // In these modes the alpha combiner compares the inputs of the same stage's colour combiner.
    const bool borrows = terms.named && std::is_same_v<Combiner, bp::TevAlpha>;
    return fmt::format("{}({})", name_of(kind),
                       borrows ? fmt::format("tev_color's {}", letter) : term.amount);
  };
  return sum(amount_of(terms.d), false,
             fmt::format("({} {} {} ? {} : 0)", side(terms.a, "a"), combiner.subtract ? "==" : ">",
                         side(terms.b, "b"), terms.c.amount));
}

std::string expression(const auto& combiner, const CombinerNumbers* numbers) {
  const Terms terms = terms_of(combiner, numbers);
  return combiner.bias == TevBias::compare ? comparison(combiner, terms)
                                           : arithmetic(combiner, terms);
}

std::string assignment(const auto& combiner, std::string_view components) {
  return fmt::format("{}.{} = {}{}", name_of(combiner.dest), components,
                     expression(combiner, nullptr), combiner.clamp ? "" : " (unclamped)");
}

}  // namespace
}  // namespace text

std::string equation(bp::TevColor combiner) { return text::assignment(combiner, "rgb"); }

std::string equation(bp::TevAlpha combiner) { return text::assignment(combiner, "a"); }

std::string with_numbers(bp::TevColor combiner, const CombinerNumbers& numbers) {
  return text::expression(combiner, &numbers);
}

std::string with_numbers(bp::TevAlpha combiner, const CombinerNumbers& numbers) {
  return text::expression(combiner, &numbers);
}

}  // namespace vaquita
