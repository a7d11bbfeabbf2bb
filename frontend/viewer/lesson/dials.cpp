#include "viewer/lesson/dials.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace vaquita::viewer {
namespace {

constexpr float steps_in_a_range = 40;
constexpr float brightest_level = 255;

/// Keeps a setting short enough to type.
float tidied(float number) { return std::round(number * 10'000) / 10'000; }

float degrees_of(float y, float x) { return std::atan2(y, x) * 180 / std::numbers::pi_v<float>; }

}  // namespace

float Dial::stepped(int steps) const {
  const float share = static_cast<float>(steps) / steps_in_a_range;
  float next = range.logarithmic ? value * std::pow(range.max / range.min, share)
                                 : value + (range.max - range.min) * share;
  if (whole) {
    next = steps > 0 ? std::ceil(next) : std::floor(next);
  } else {
    // Digits that are much finer than the step would only make the setting long.
    const double unit = std::pow(10.0, std::floor(std::log10(std::abs(next - value))) - 1);
    if (unit > 0) next = static_cast<float>(std::round(next / unit) * unit);
  }
  return std::clamp(next, range.min, range.max);
}

std::vector<Dial> dials_of(const Control& control, Vec2 picture) {
  const Control::Value& value = control.value();
  if (const auto* on = std::get_if<bool>(&value)) return {{"", *on ? 1.0F : 0.0F, {0, 1}, true}};
  if (const auto* index = std::get_if<u32>(&value))
    return {{"",
             static_cast<float>(*index),
             {0, static_cast<float>(control.choices.size() - 1)},
             true}};
  if (const auto* point = std::get_if<Vec2>(&value))
    return {{"x", point->x, {0, picture.x}, true}, {"y", point->y, {0, picture.y}, true}};
  if (const auto* way = std::get_if<Vec3>(&value)) {
    // Straight up or down, the turn would be lost.
    return {{"turn", degrees_of(way->x, -way->z), {-180, 180}, true},
            {"tilt", degrees_of(way->y, length({way->x, 0, way->z})), {-89, 89}, true}};
  }
  if (const auto* color = std::get_if<Color>(&value)) {
    const auto level = [](const char* name, float part) {
      return Dial{name, part * brightest_level, {0, brightest_level}, true};
    };
    return {level("R", color->r), level("G", color->g), level("B", color->b)};
  }
  return {{"", std::get<float>(value), control.range, control.kind == Control::Kind::integer}};
}

Control::Value value_of(const Control& control, const std::vector<Dial>& dials) {
  const float first = dials[0].value;
  switch (control.kind) {
    case Control::Kind::toggle:
      return first != 0;
    case Control::Kind::choice:
      return static_cast<u32>(first);
    case Control::Kind::point:
      return Vec2{std::round(first), std::round(dials[1].value)};
    case Control::Kind::direction: {
      const float level = cosine(dials[1].value);
      return Vec3{tidied(level * sine(first)), tidied(sine(dials[1].value)),
                  tidied(-level * cosine(first))};
    }
    case Control::Kind::color: {
      const auto level = [&](std::size_t part) {
        return static_cast<u32>(std::lround(std::min(dials[part].value, brightest_level)));
      };
      return rgb(level(0) << 16 | level(1) << 8 | level(2));
    }
    default:
      return first;
  }
}

}  // namespace vaquita::viewer
