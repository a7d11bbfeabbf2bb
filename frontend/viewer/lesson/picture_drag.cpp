#include "viewer/lesson/picture_drag.hpp"

#include <cmath>
#include <utility>

namespace vaquita::viewer {
namespace {

/// For a drag across the picture's whole height.
constexpr float degrees_in_a_drag = 180;
constexpr float distance_for_a_notch = 0.9F;

void orbit_by(Controls& controls, ImVec2 degrees, float notches) {
  if (controls.find(Controls::camera_distance) == nullptr) return;
  const auto change = [&](std::string_view name, auto&& next) {
    const float value = next(std::get<float>(controls.find(name)->value()));
    controls.set(name, std::round(value * 100) / 100);
  };
  if (degrees.x != 0)
    change(Controls::camera_yaw,
           [&](float yaw) { return std::remainder(yaw - degrees.x, 360.0F); });
  if (degrees.y != 0)
    change(Controls::camera_pitch, [&](float pitch) { return pitch + degrees.y; });
  if (notches != 0)
    change(Controls::camera_distance,
           [&](float distance) { return distance * std::pow(distance_for_a_notch, notches); });
}

void draw_handle(ImVec2 centre, bool lit) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddCircle(centre, em(0.7F), color::backdrop, 0, em(0.4F));
  list.AddCircle(centre, em(0.7F), lit ? color::accent : color::text, 0, em(0.2F));
}

}  // namespace

void PictureDrag::show(Lesson& lesson, Box box, Vec2 pixels) {
  if (lesson.locked() || box.size.x < 1 || box.size.y < 1) return;
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
  begin_fixed_window("picture", box, ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoScrollbar);
  ImGui::PopStyleVar();
  ImGui::InvisibleButton("picture", box.size);
  const ImVec2 mouse = ImGui::GetMousePos();
  const bool pressed = ImGui::IsItemActivated();
  const bool dragging = ImGui::IsItemActive();
  if (pressed) last_mouse_ = mouse;
  if (!dragging) held_.clear();

  // With no camera to move, a press anywhere takes the nearest handle.
  float reach = lesson.shown().find(Controls::camera_yaw) != nullptr ? em(2) : FLT_MAX;
  for (const Control& control : lesson.shown().all()) {
    const auto* point = std::get_if<Vec2>(&control.value());
    if (point == nullptr || !control.in_use) continue;
    const ImVec2 centre =
        box.corner + ImVec2{point->x / pixels.x * box.size.x, point->y / pixels.y * box.size.y};
    const ImVec2 apart = mouse - centre;
    const float distance = length({apart.x, apart.y, 0});
    if (pressed && distance < reach) {
      held_ = control.name;
      reach = distance;
    }
    draw_handle(centre, distance < em(2) || held_ == control.name);
  }

  if (held_.empty()) {
    const ImVec2 moved = dragging ? mouse - std::exchange(last_mouse_, mouse) : ImVec2{};
    orbit_by(lesson.controls(), moved * (degrees_in_a_drag / box.size.y),
             ImGui::IsItemHovered() ? ImGui::GetIO().MouseWheel : 0);
  } else {
    const ImVec2 place = mouse - box.corner;
    lesson.controls().set(
        held_, Vec2{std::round(std::clamp(place.x / box.size.x, 0.0F, 1.0F) * pixels.x),
                    std::round(std::clamp(place.y / box.size.y, 0.0F, 1.0F) * pixels.y)});
  }
  ImGui::End();
}

}  // namespace vaquita::viewer
