// A program's controls and its explanation, as a column of text and sliders.
#pragma once

#include <SDL.h>

#include "viewer/lesson/dials.hpp"
#include "viewer/transport/lesson.hpp"

namespace vaquita::viewer {

class LessonPanel {
 public:
  /// Fills the current ImGui window.
  void show(Lesson& lesson, Vec2 picture);
  /// Only the controls and the formulas, for where there is little room.
  void show_briefly(Lesson& lesson, Vec2 picture);
  /// Up and Down select a dial, and Left and Right then turn it. Says whether it took the key.
  bool press(Lesson& lesson, SDL_Keycode key);

 private:
  /// One dial of one control.
  struct Place {
    std::string control;
    std::size_t dial = 0;

    friend bool operator==(const Place&, const Place&) = default;
  };

  void show_controls(Lesson& lesson, bool of_camera);
  void show_control(Controls& controls, const Control& control);
  void select_next(const Controls& controls, int step);

  Vec2 picture_;
  std::optional<Place> selected_;
  bool reveal_ = false;  ///< Whether the selection has moved, and must be scrolled into view.
};

/// "NAME=VALUE" for each control that the user has changed, as `set_controls` takes them.
std::vector<std::string> changed_settings(const Controls& controls);
/// Gives every control its initial value.
void reset_controls(Controls& controls);

}  // namespace vaquita::viewer
