// The part of App that shows a lesson beside the picture, and moves through a course of them.
#include "viewer/app.hpp"
#include "viewer/controllers.hpp"

namespace vaquita::viewer {

Lesson* App::lesson() const { return transport_ ? transport_->lesson() : nullptr; }

bool App::shows_lesson() const {
  return lesson() != nullptr && lesson()->has_content() && lesson_wanted_ && !settings_.debugger;
}

Box App::lesson_box() const {
  const ImVec2 size = screen_.size();
  if (!shows_lesson()) return {};
  if (size.y > size.x) {
    const float top = std::floor(std::min(size.x * 3 / 4, size.y / 2));
    return {{0, top}, {size.x, size.y - top}};
  }
  const float width = std::floor(std::min(30 * font_size * screen_.scale(), size.x * 0.45F));
  return {{size.x - width, 0}, {width, size.y}};
}

Box App::picture_box() const {
  const ImVec2 panel = lesson_box().corner;
  const ImVec2 room{panel.x > 0 ? panel.x : screen_.size().x,
                    panel.y > 0 ? panel.y : screen_.size().y};
  return fit(settings_.widescreen ? 16.0F / 9 : 4.0F / 3, {{}, room});
}

void App::refresh_lesson() {
  if (lesson() == nullptr) return;
  try {
    if (lesson()->refresh(settings_.paused)) source_fault_.reset();
  } catch (const Error& error) {
    source_fault_ = error.what();
    settings_.paused = true;
  }
}

void App::give_input() {
  if (lesson() == nullptr) return;
  if (lesson()->controls().takes_input()) {
    std::vector<std::string> keys;
    for (int code = 0; code < SDL_NUM_SCANCODES; ++code) {
      if (key_down(code)) keys.emplace_back(SDL_GetScancodeName(static_cast<SDL_Scancode>(code)));
    }
    lesson()->controls().set_input(read_controllers(*this)[0].value(), keys);
  }
  presses_ = {};
}

const Playable* App::show_lesson() {
  const Vec2 pixels{picture_.size().x, picture_.size().y};
  picture_drag_.show(*lesson(), picture_box(), pixels);
  if (!shows_lesson()) return nullptr;

  const std::string name = transport_->source().name();
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(0.9F), em(0.6F)});
  // Each lesson has a window of its own, so that it starts at the top.
  begin_fixed_window(("lesson " + name).c_str(), lesson_box(),
                     ImGuiWindowFlags_AlwaysVerticalScrollbar);
  ImGui::PopStyleVar();
  const Playable* picked = nullptr;
  if (in_course_) {
    if (ImGui::ArrowButton("previous", ImGuiDir_Left)) picked = gallery_->neighbour(-1);
    tooltip("The previous lesson (Page Up)");
    ImGui::SameLine();
    if (ImGui::ArrowButton("next", ImGuiDir_Right)) picked = gallery_->neighbour(1);
    tooltip("The next lesson (Page Down)");
    ImGui::SameLine();
    caption(gallery_->progress());
  }
  text(name, color::accent);
  if (lesson()->controls().find(Controls::camera_yaw) != nullptr) {
    const char* const hint = "drag to orbit";
    same_line_if_room(ImGui::CalcTextSize(hint).x);
    right_aligned(hint, color::dim);
  }
  lesson_panel_.show(*lesson(), pixels);
  ImGui::End();
  return picked;
}

void App::step_course(int step) {
  if (!in_course_) return;
  if (const Playable* next = gallery_->neighbour(step)) switch_to(*next);
}

}  // namespace vaquita::viewer
