#include "viewer/lesson/lesson_panel.hpp"

#include <fmt/ranges.h>

#include <utility>

#include "viewer/window/widgets.hpp"

namespace vaquita::viewer {
namespace {

bool moves_camera(const Control& control) {
  return control.name == Controls::camera_yaw || control.name == Controls::camera_pitch ||
         control.name == Controls::camera_distance;
}

/// In the order of the panel, where the camera's come last.
std::vector<const Control*> listed_controls(const Controls& controls) {
  std::vector<const Control*> listed;
  for (const Control& control : controls.all()) {
    if (control.in_use) listed.push_back(&control);
  }
  std::stable_partition(listed.begin(), listed.end(),
                        [](const Control* control) { return !moves_camera(*control); });
  return listed;
}

bool is_changed(const Control& control) { return control.value() != control.initial; }

/// Says whether the user has moved it.
bool show_slider(Dial& dial) {
  const bool has_fraction = !dial.whole && std::abs(dial.value) < 100;
  const std::string format =
      fmt::format("{}{}{}", dial.name, *dial.name != 0 ? " " : "", has_fraction ? "%.3g" : "%.0f");
  return ImGui::SliderFloat(
      fmt::format("##{}", dial.name).c_str(), &dial.value, dial.range.min, dial.range.max,
      format.c_str(),
      ImGuiSliderFlags_AlwaysClamp | (dial.range.logarithmic ? ImGuiSliderFlags_Logarithmic : 0));
}

/// Fills the rest of the line, and returns the value that the user has just chosen, if any.
std::optional<Control::Value> show_widget(const Control& control, Vec2 picture) {
  ImGui::SetNextItemWidth(-FLT_MIN);
  Control::Value value = control.value();
  if (auto* on = std::get_if<bool>(&value))
    return ImGui::Checkbox("##on", on) ? std::optional(value) : std::nullopt;
  if (const auto* index = std::get_if<u32>(&value)) {
    const std::vector<std::string_view> names(control.choices.begin(), control.choices.end());
    return choice("##choice", names, *index);
  }
  if (const auto* color = std::get_if<Color>(&value)) {
    std::array parts{color->r, color->g, color->b};
    if (!ImGui::ColorEdit3("##color", parts.data(), ImGuiColorEditFlags_NoOptions)) return {};
    // In 8 bits, so that its text gives just the same colour.
    return control.parse(control.format(Color{parts[0], parts[1], parts[2]}));
  }
  std::vector<Dial> dials = dials_of(control, picture);
  const float gap = ImGui::GetStyle().ItemInnerSpacing.x;
  const float width =
      (ImGui::GetContentRegionAvail().x + gap) / static_cast<float>(dials.size()) - gap;
  bool moved = false;
  for (Dial& dial : dials) {
    if (&dial != dials.data()) ImGui::SameLine(0, gap);
    ImGui::SetNextItemWidth(width);
    moved |= show_slider(dial);
  }
  return moved ? std::optional(value_of(control, dials)) : std::nullopt;
}

/// Its further lines are indented.
void show_item(std::string_view words) {
  text("·", color::dim);
  ImGui::SameLine();
  wrapped(words);
}

void show_formulas(const Controls& controls) {
  if (!controls.formulas().empty()) heading("Formula");
  for (const std::string& formula : controls.formulas()) wrapped(formula, color::good);
}

void show_settings(Controls& controls) {
  const std::vector<std::string> settings = changed_settings(controls);
  if (settings.empty()) return;
  const std::string options = fmt::format("--set {}", fmt::join(settings, " --set "));
  heading("These settings");
  ImGui::SameLine();
  if (ImGui::SmallButton("Copy")) ImGui::SetClipboardText(options.c_str());
  ImGui::SameLine();
  if (ImGui::SmallButton("Reset")) reset_controls(controls);
  wrapped(options, color::dim);
}

void show_lock(Lesson& lesson) {
  if (!lesson.locked()) return;
  wrapped("A control would draw the frame anew, without your edits in the debugger.",
          color::changed);
  if (ImGui::Button("Discard the edits")) lesson.discard_edits();
}

}  // namespace

std::vector<std::string> changed_settings(const Controls& controls) {
  std::vector<std::string> settings;
  for (const Control* control : listed_controls(controls)) {
    if (is_changed(*control))
      settings.push_back(control->name + '=' + control->format(control->value()));
  }
  return settings;
}

void reset_controls(Controls& controls) {
  for (const Control& control : controls.all()) controls.set(control.name, std::nullopt);
}

void LessonPanel::show_control(Controls& controls, const Control& control) {
  const bool selected = selected_ && selected_->control == control.name;
  const float name_width = std::min(em(11), ImGui::GetContentRegionAvail().x * 0.5F);
  std::string name = control.name;
  std::ranges::replace(name, '-', ' ');
  if (selected) {
    const std::vector<Dial> dials = dials_of(control, picture_);
    name = fmt::format("{} {}", name, dials[std::min(selected_->dial, dials.size() - 1)].name);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::GetWindowDrawList()->AddRectFilled(
        corner - ImVec2{em(0.3F), 0},
        corner + ImVec2{name_width - em(0.3F), ImGui::GetFrameHeight()}, color::selected);
  }
  ImGui::PushID(control.name.c_str());
  const float left = ImGui::GetCursorPosX();
  ImGui::AlignTextToFramePadding();
  text(name, is_changed(control) ? color::changed : color::text);
  if (selected && std::exchange(reveal_, false) && !ImGui::IsItemVisible()) ImGui::SetScrollHereY();
  tooltip(fmt::format("{}{}Click to go back to {}.", control.help,
                      control.help.empty() ? "" : ".\n", control.format(control.initial)));
  const bool resets = ImGui::IsItemClicked();
  ImGui::SameLine();
  ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), left + name_width));
  if (const auto value = show_widget(control, picture_)) controls.set(control.name, value);
  if (resets) controls.set(control.name, std::nullopt);
  if (selected && !control.help.empty()) wrapped(control.help, color::dim);
  ImGui::PopID();
}

void LessonPanel::show_controls(Lesson& lesson, bool of_camera) {
  ImGui::BeginDisabled(lesson.locked());
  // The value is written over the slider's grab, and must stay legible there.
  ImGui::PushStyleColor(ImGuiCol_SliderGrab, with_alpha(color::accent, 96));
  ImGui::PushStyleColor(ImGuiCol_SliderGrabActive, with_alpha(color::accent, 128));
  for (const Control* control : listed_controls(lesson.shown())) {
    if (moves_camera(*control) == of_camera) show_control(lesson.controls(), *control);
  }
  ImGui::PopStyleColor(2);
  ImGui::EndDisabled();
}

void LessonPanel::show(Lesson& lesson, Vec2 picture) {
  picture_ = picture;
  const Explanation& explanation = lesson.shown().explanation();
  if (!explanation.idea.empty()) wrapped(explanation.idea);
  ImGui::Spacing();
  show_lock(lesson);
  show_controls(lesson, false);
  show_formulas(lesson.shown());
  if (!explanation.to_try.empty()) heading("Try");
  for (const std::string& experiment : explanation.to_try) show_item(experiment);
  if (!explanation.unit.empty()) {
    heading("On the chip");
    wrapped(explanation.unit);
  }
  if (lesson.shown().find(Controls::camera_yaw) != nullptr) heading("Camera");
  show_controls(lesson, true);
  if (!lesson.locked()) show_settings(lesson.controls());
}

void LessonPanel::show_briefly(Lesson& lesson, Vec2 picture) {
  picture_ = picture;
  show_lock(lesson);
  show_controls(lesson, false);
  show_controls(lesson, true);
  show_formulas(lesson.shown());
}

/// Past either end nothing is selected, and Left and Right step frames again.
void LessonPanel::select_next(const Controls& controls, int step) {
  std::vector<std::optional<Place>> places{std::nullopt};
  for (const Control* control : listed_controls(controls)) {
    for (std::size_t dial = 0; dial < dials_of(*control, picture_).size(); ++dial)
      places.emplace_back(Place{control->name, dial});
  }
  const std::ptrdiff_t at = std::ranges::find(places, selected_) - places.begin();
  selected_ = places[(at + step + std::ssize(places)) % std::ssize(places)];
  reveal_ = true;
}

bool LessonPanel::press(Lesson& lesson, SDL_Keycode key) {
  if (key == SDLK_UP || key == SDLK_DOWN) {
    select_next(lesson.shown(), key == SDLK_DOWN ? 1 : -1);
    return true;
  }
  const Control* const control = selected_ ? lesson.shown().find(selected_->control) : nullptr;
  if (control == nullptr || lesson.locked()) return false;
  if (key == SDLK_BACKSPACE) {
    lesson.controls().set(control->name, std::nullopt);
    return true;
  }
  if (key != SDLK_LEFT && key != SDLK_RIGHT) return false;
  std::vector<Dial> dials = dials_of(*control, picture_);
  Dial& dial = dials[selected_->dial];
  dial.value = dial.stepped(key == SDLK_RIGHT ? 1 : -1);
  lesson.controls().set(control->name, value_of(*control, dials));
  return true;
}

}  // namespace vaquita::viewer
