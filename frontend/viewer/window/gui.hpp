// Dear ImGui on a Screen. Packages of ImGui differ in which of its backends they carry, so this is
// a small one of our own, for every release since 1.86.
#pragma once

#include "viewer/window/screen.hpp"

namespace vaquita::viewer {

class Gui {
 public:
  explicit Gui(const Screen& screen);
  Gui(const Gui&) = delete;
  Gui& operator=(const Gui&) = delete;
  ~Gui();

  /// ImGui sees one state of the keys and buttons a frame, so give each change a frame of its own.
  void take(const SDL_Event& event);
  /// Whether keys belong to a text field or a dialog.
  bool wants_keys() const;

  void begin_frame();
  void end_frame();

 private:
  void follow_scale();
  void render(const ImDrawList& list) const;

  const Screen& screen_;
  ScreenImage font_;
  float scale_ = 0;  ///< That of the font and the theme.
  Uint64 last_frame_ = SDL_GetTicks64();
};

}  // namespace vaquita::viewer
