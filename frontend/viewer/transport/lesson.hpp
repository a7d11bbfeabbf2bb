// Keeps the frame in the window in step with a program's controls. It needs no window itself.
#pragma once

#include <map>
#include <vaquita/analysis/inspect/session.hpp>
#include <vaquita/api/controls.hpp>

namespace vaquita::viewer {

class Lesson {
 public:
  Lesson(Controls& controls, inspect::Session& session) : controls_(controls), session_(session) {}

  /// Where the user's changes go.
  Controls& controls() { return controls_; }
  /// The controls and formulas as they were when the current frame was drawn.
  const Controls& shown() const;
  /// Whether the program has declared anything to put beside its picture.
  bool has_content() const;
  /// Drawing the frame anew would lose the debugger's edits, so they hold the controls still.
  bool locked() const { return !session_.edits().empty(); }
  void discard_edits() { must_redraw_ = true; }

  /// Has the current frame drawn anew if a control has changed since it was made, and says whether
  /// it did. While playing, the next frame serves as well. Throws Error if the program does.
  bool refresh(bool paused);

 private:
  void remember_frame();

  Controls& controls_;
  inspect::Session& session_;
  u64 seen_revision_ = controls_.revision();
  std::size_t first_fresh_frame_ = 0;  ///< Those before it were drawn with other settings.
  bool must_redraw_ = false;
  std::map<std::size_t, Controls> earlier_;  ///< By the frame that was drawn with them.
};

}  // namespace vaquita::viewer
