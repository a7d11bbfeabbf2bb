// The mouse on a lesson's picture: it drags the handles of points, and orbits the camera.
#pragma once

#include "viewer/transport/lesson.hpp"
#include "viewer/window/widgets.hpp"

namespace vaquita::viewer {

class PictureDrag {
 public:
  /// `box` is where the window shows the picture, whose own size is `pixels`.
  void show(Lesson& lesson, Box box, Vec2 pixels);

 private:
  std::string held_;  ///< The name of the point that is being dragged, if one is.
  ImVec2 last_mouse_;
};

}  // namespace vaquita::viewer
