#pragma once

#include <vaquita/stream/playback.hpp>

#include "cli/arguments/run_options.hpp"

namespace vaquita::cli {

/// Does with a running program's frames what -o, --record and --frames ask for.
class FrameSaver {
 public:
  FrameSaver(const RunOptions& options, const Source& source);

  /// Whether `take` will need this frame's Picture::state_before.
  bool needs_state(std::size_t frame) const;
  /// Returns whether the program should go on.
  bool take(const Picture& picture);
  /// Writes the recording. Throws Error if the program ended before the first frame to be saved.
  void finish();
  /// Writes the frames that have been recorded so far, if there are any.
  void write_recording();

 private:
  const RunOptions& options_;
  const Source& source_;
  FrameRange frames_;
  std::size_t frames_seen_ = 0;
  std::optional<Player::Snapshot> state_before_;
  std::vector<Frame> recorded_;
};

}  // namespace vaquita::cli
