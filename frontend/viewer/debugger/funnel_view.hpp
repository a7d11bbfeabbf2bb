// Why is it missing? The draws of the frame that are suspect, and the funnel of the selected one.
#pragma once

#include "viewer/debugger/workspace.hpp"

namespace vaquita::viewer {

/// Null while the frames are playing.
const inspect::DrawFunnel* funnel_of(Workspace& work, u64 draw);
/// Red for a draw that left nothing or has a NaN, and amber for one with another warning.
ImU32 color_of(const inspect::DrawFunnel& draw);
void show_warnings(const inspect::DrawFunnel& draw);

class FunnelView {
 public:
  /// Fills the rest of the current ImGui window.
  void show(Workspace& work);
  /// Turns from the suspects to the selected draw.
  void open_draw() { shows_frame_ = false; }

 private:
  void show_suspects(Workspace& work, const inspect::Funnel& funnel);

  bool shows_frame_ = true;
  std::optional<u32> draw_;  ///< That was selected when it was last shown.
};

}  // namespace vaquita::viewer
