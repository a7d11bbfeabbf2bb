#include "stream/live/controller.hpp"

#include <fmt/format.h>

#include <cmath>
#include <sstream>

#include "base/text_lines.hpp"

namespace vaquita {
namespace {

enum class Analog : u8 { stick, substick, tilt, triggers, pointer };

Axes parse_axes(const std::string& text, double lowest) {
  const std::size_t comma = text.find(',');
  if (comma == std::string::npos) throw Error("expected X,Y, not '" + text + "'");
  const auto axis = [&](const std::string& number) {
    double value = 0;
    parse_value(number, value);
    if (value < lowest || value > 1)
      throw Error(fmt::format("{} is not between {} and 1", number, lowest));
    return static_cast<float>(value);
  };
  return {axis(text.substr(0, comma)), axis(text.substr(comma + 1))};
}

void parse_control(const std::string& word, Controller& controller) {
  const std::size_t equals = word.find('=');
  if (equals == std::string::npos) {
    Button button{};
    parse_value(word == "1" ? "x" : word == "2" ? "y" : word == "+" ? "start" : word, button);
    return controller.press(button);
  }
  Analog analog{};
  parse_value(word.substr(0, equals), analog);
  const Axes axes = parse_axes(word.substr(equals + 1), analog <= Analog::tilt ? -1 : 0);
  if (analog == Analog::stick) controller.stick = axes;
  if (analog == Analog::substick) controller.substick = axes;
  if (analog == Analog::tilt) controller.tilt = axes;
  if (analog == Analog::triggers) controller.triggers = axes;
  if (analog == Analog::pointer) controller.pointer = axes;
}

}  // namespace

Gravity Controller::gravity() const {
  const float squared = tilt.x * tilt.x + tilt.y * tilt.y;
  if (squared <= 1) return {tilt.x, tilt.y, std::sqrt(1 - squared)};
  // The remote stands on its edge, and can lean no further.
  const float length = std::sqrt(squared);
  return {tilt.x / length, tilt.y / length, 0};
}

InputScript::InputScript(std::string_view text, const std::string& name) {
  for_each_line(text, name, [&](std::string_view line, int) {
    std::istringstream words{std::string(line.substr(0, line.find('#')))};
    std::string word;
    if (!(words >> word)) return;
    Hold& hold = holds_.emplace_back();
    parse_value(word, hold.frames);
    while (words >> word) parse_control(word, hold.controller);
  });
}

void InputScript::apply(std::size_t frame, Controller& controller) const {
  const auto deflect = [](Axes& axes, Axes held) {
    if (held.x != 0 || held.y != 0) axes = held;
  };
  for (const auto& [frames, held] : holds_) {
    if (!frames.contains(frame)) continue;
    controller.buttons |= held.buttons;
    deflect(controller.stick, held.stick);
    deflect(controller.substick, held.substick);
    deflect(controller.tilt, held.tilt);
    deflect(controller.triggers, held.triggers);
    if (held.pointer) controller.pointer = held.pointer;
  }
}

}  // namespace vaquita
