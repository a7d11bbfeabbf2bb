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

std::string product(const std::string& left, const std::string& right) {
  return left == "1" ? right : left + " * " + right;
}

std::string mix(const std::string& a, const std::string& b, const std::string& c) {
  if (a == b || c == "0") return a;
  if (c == "1") return b;
  if (a == "0") return product(b, c);
  if (b == "0") return product(a, "(1 - " + c + ")");
  return fmt::format("mix({}, {}, {})", a, b, c);
}

std::string sum(const std::string& left, bool subtract, const std::string& right) {
  if (right == "0") return left;
  if (left == "0") return subtract ? "-" + right : right;
  return left + (subtract ? " - " : " + ") + right;
}

std::string arithmetic(const auto& combiner) {
  std::string value = sum(operand(combiner.d), combiner.subtract,
                          mix(operand(combiner.a), operand(combiner.b), operand(combiner.c)));
  if (combiner.bias != TevBias::zero)
    value = sum(value, combiner.bias == TevBias::minus_half, "0.5");
  if (combiner.scale == TevScale::x1 || value == "0") return value;
  constexpr std::array factors{"", " * 2", " * 4", " / 2"};
  if (value.find(' ') != std::string::npos) value = "(" + value + ")";
  return value + factors[static_cast<u32>(combiner.scale)];
}

template <class Combiner>
std::string comparison(const Combiner& combiner) {
  if (operand(combiner.c) == "0") return operand(combiner.d);
  const auto kind = static_cast<TevComparison>(combiner.scale);
  const auto side = [&](auto input, std::string_view letter) {
    if (kind == TevComparison::each) return operand(input);
    // In these modes the alpha combiner compares the inputs of the same stage's colour combiner.
    const bool borrows = std::is_same_v<Combiner, bp::TevAlpha>;
    return fmt::format("{}({})", name_of(kind),
                       borrows ? fmt::format("tev_color's {}", letter) : operand(input));
  };
  return sum(
      operand(combiner.d), false,
      fmt::format("({} {} {} ? {} : 0)", side(combiner.a, "a"), combiner.subtract ? "==" : ">",
                  side(combiner.b, "b"), operand(combiner.c)));
}

std::string assignment(const auto& combiner, std::string_view components) {
  return fmt::format(
      "{}.{} = {}{}", name_of(combiner.dest), components,
      combiner.bias == TevBias::compare ? comparison(combiner) : arithmetic(combiner),
      combiner.clamp ? "" : " (unclamped)");
}

}  // namespace
}  // namespace text

std::string equation(bp::TevColor combiner) { return text::assignment(combiner, "rgb"); }

std::string equation(bp::TevAlpha combiner) { return text::assignment(combiner, "a"); }

}  // namespace vaquita
