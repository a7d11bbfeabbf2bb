#include <vaquita/api/controls.hpp>

#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "api/controls/text.hpp"
#include "base/require.hpp"

namespace vaquita {
namespace {

/// The nearest value that the control can have.
Control::Value fitted(const Control& control, Control::Value value) {
  if (auto* number = std::get_if<float>(&value)) {
    if (control.kind == Control::Kind::integer) *number = std::round(*number);
    *number = std::clamp(*number, control.range.min, control.range.max);
  }
  if (auto* index = std::get_if<u32>(&value))
    *index = std::min(*index, static_cast<u32>(control.choices.size() - 1));
  return value;
}

void check_range(std::string_view name, float initial, NumberRange range) {
  require(std::isnormal(range.max - range.min) && range.min <= initial && initial <= range.max,
          "the control '{}' starts at {}, and needs a range round that, not {} to {}", name,
          initial, range.min, range.max);
  require(!range.logarithmic || range.min > 0,
          "the control '{}' is logarithmic, so its range must lie above 0", name);
}

}  // namespace

const Control* Controls::find(std::string_view name) const {
  const auto found = std::ranges::find(controls_, api::canonical_name(name), &Control::name);
  return found != controls_.end() ? &*found : nullptr;
}

Control::Value Controls::declare(Control control) {
  control.name = api::canonical_name(control.name);
  require(!control.name.empty() && control.name.find('=') == std::string::npos,
          "a control needs a name without '=', not '{}'", control.name);
  auto known = std::ranges::find(controls_, control.name, &Control::name);
  if (known == controls_.end()) known = controls_.insert(known, control);
  require(known->kind == control.kind, "two controls of different kinds are both named '{}'",
          control.name);
  if (!draft_.read.insert(known - controls_.begin()).second) return known->value();

  // A program may give a control another range, or other choices, from one frame to the next.
  if (known->setting) control.setting = fitted(control, *known->setting);
  control.in_use = known->in_use;
  if (const auto pending = pending_.extract(control.name)) {
    try {
      control.setting = control.parse(pending.mapped());
    } catch (const Error& error) {
      throw Error(control.name + ": " + error.what());
    }
  }
  *known = std::move(control);
  return known->value();
}

void Controls::end_frame() {
  notes_ = std::exchange(draft_, {});
  std::vector<std::string> names;
  for (std::size_t index = 0; index < controls_.size(); ++index) {
    controls_[index].in_use = notes_.read.contains(index);
    if (controls_[index].in_use && !pending_.empty()) names.push_back(controls_[index].name);
  }
  if (pending_.empty()) return;
  const std::string unknown = std::exchange(pending_, {}).begin()->first;
  require(!names.empty(), "there are no controls, so there is none named '{}'", unknown);
  throw Error(fmt::format("there is no control named '{}'; the controls are {}", unknown,
                          fmt::join(names, ", ")));
}

float Controls::number(std::string_view name, float initial, NumberRange range,
                       std::string_view help) {
  check_range(name, initial, range);
  return std::get<float>(
      declare({std::string(name), Control::Kind::number, initial, std::string(help), range}));
}

int Controls::integer(std::string_view name, int initial, NumberRange range,
                      std::string_view help) {
  const auto start = static_cast<float>(initial);
  range = {std::ceil(range.min), std::floor(range.max), range.logarithmic};
  check_range(name, start, range);
  return static_cast<int>(std::get<float>(
      declare({std::string(name), Control::Kind::integer, start, std::string(help), range})));
}

bool Controls::toggle(std::string_view name, bool initial, std::string_view help) {
  return std::get<bool>(
      declare({std::string(name), Control::Kind::toggle, initial, std::string(help)}));
}

u32 Controls::choose(std::string_view name, u32 initial, std::vector<std::string> choices,
                     std::string_view help) {
  require(initial < choices.size(), "the control '{}' starts at choice {}, but has only {}", name,
          initial, choices.size());
  return std::get<u32>(declare({std::string(name),
                                Control::Kind::choice,
                                initial,
                                std::string(help),
                                {},
                                std::move(choices)}));
}

Color Controls::color(std::string_view name, Color initial, std::string_view help) {
  return std::get<Color>(
             declare({std::string(name), Control::Kind::color, initial, std::string(help)}))
      .with_alpha(initial.a);
}

Vec3 Controls::direction(std::string_view name, Vec3 initial, std::string_view help) {
  require(std::isnormal(length(initial)), "the control '{}' needs a direction to start from", name);
  return std::get<Vec3>(
      declare({std::string(name), Control::Kind::direction, initial, std::string(help)}));
}

Vec2 Controls::point(std::string_view name, Vec2 initial, std::string_view help) {
  return std::get<Vec2>(
      declare({std::string(name), Control::Kind::point, initial, std::string(help)}));
}

Camera Controls::orbit(const Camera& camera) {
  const float yaw = number(camera_yaw, 0, {-180, 180}, "Degrees round the target. Drag sideways");
  const float pitch = number(camera_pitch, 0, {-90, 90}, "Degrees upwards. Drag up or down");
  const float distance = number(camera_distance, 1, {0.2F, 5, true},
                                "Multiplies the distance to the target. Turn the wheel");
  if (yaw == 0 && pitch == 0 && distance == 1) return camera;

  // The camera's `up` turns with it, so it can pass over the top without looking along that.
  const Vec3 back = camera.eye - camera.target;
  const Vec3 right = camera.view().inverse().column(0);
  const Matrix turn = rotate(camera.up, yaw) * rotate(right, -pitch);
  const bool perspective = camera.projection == ProjectionKind::perspective;
  Camera moved = camera;
  moved.up = turn.direction(camera.up);
  // Distance makes no difference to an orthographic view, so there only the height follows it.
  moved.eye = camera.target + turn.direction(back) * (perspective ? distance : 1);
  moved.height *= distance;
  if (perspective && distance > 1) moved.far += length(back) * (distance - 1);
  return moved;
}

const Controller& Controls::pad() {
  takes_input_ = true;
  return pad_;
}

bool Controls::key_down(std::string_view key) {
  takes_input_ = true;
  return keys_down_.contains(api::canonical_name(key));
}

void Controls::set_input(const Controller& pad, std::span<const std::string> keys_down) {
  pad_ = pad;
  keys_down_.clear();
  for (const std::string& key : keys_down) keys_down_.insert(api::canonical_name(key));
}

void Controls::add_formula(std::string_view text, const std::vector<std::string>& terms) {
  constexpr std::string_view gap = "{}";
  std::string line;
  std::string_view rest = text;
  for (const std::string& filling : terms) {
    const std::size_t at = rest.find(gap);
    require(at != std::string_view::npos, "the formula '{}' has too few gaps for {} values", text,
            terms.size());
    line.append(rest.substr(0, at)).append(filling);
    rest.remove_prefix(at + gap.size());
  }
  require(rest.find(gap) == std::string_view::npos,
          "the formula '{}' has too many gaps for {} values", text, terms.size());
  line.append(rest);
  // A picture that is drawn in two passes says everything twice.
  if (std::ranges::count(draft_.formulas, line) == 0) draft_.formulas.push_back(std::move(line));
}

void Controls::set(std::string_view name, std::optional<Control::Value> value) {
  const auto control = std::ranges::find(controls_, api::canonical_name(name), &Control::name);
  require(control != controls_.end(), "there is no control named '{}'", name);
  if (value) {
    require(value->index() == control->initial.index(),
            "the control '{}' takes another type of value", name);
    value = fitted(*control, *value);
  }
  if (value == control->setting) return;
  control->setting = value;
  ++revision_;
}

void Controls::set(std::string_view setting) {
  const std::size_t equals = setting.find('=');
  require(equals != std::string_view::npos, "expected NAME=VALUE, not '{}'", setting);
  pending_[api::canonical_name(setting.substr(0, equals))] = setting.substr(equals + 1);
  ++revision_;
}

}  // namespace vaquita
