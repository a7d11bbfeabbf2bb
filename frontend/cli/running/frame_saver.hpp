#pragma once

#include <vaquita/stream/playback.hpp>

#include "cli/arguments/run_options.hpp"
#include "stream/files/capture_file.hpp"
#include "stream/live/screen_log.hpp"

namespace vaquita::cli {

/// Adds a pass, as Playback::on_pass gives it, to a capture of `frames`. The first of those needs
/// its Picture::state_before, unless it is frame 0.
void record_pass(CaptureFile& capture, const Source& source, FrameRange frames,
                 const Picture& picture, const Frame& commands);

/// Does with a running program's frames what -o, --record and --frames ask for.
class FrameSaver {
 public:
  /// It removes any old recording, so the program's inputs must have been read by now.
  FrameSaver(const RunOptions& options, const Source& source);

  /// Whether `record` will need this frame's Picture::state_before.
  bool needs_state(std::size_t frame) const;
  /// For Playback::on_pass.
  void record(const Picture& picture, const Frame& commands);
  /// Returns whether the program should go on.
  bool take(const Picture& picture);
  /// Ends the recording, which keeps the frames so far even if the program has failed.
  void close();
  /// Throws Error if the program has ended before the first frame to be saved.
  void require_first_frame() const;

 private:
  const RunOptions& options_;
  const Source& source_;
  FrameRange frames_;
  bool saves_one_picture_;
  std::filesystem::path output_;  ///< Absolute, since a source build may change its folder.
  std::size_t frames_seen_ = 0;
  bool has_met_retouching_ = false;
  std::optional<CaptureFile> capture_;
  std::optional<ScreenLogWriter> screen_log_;
  u64 display_copies_ = 0;
};

}  // namespace vaquita::cli
