// Decides which retraces give a frame.
//
// The frames of a program that draws with GX are its display copies, however many retraces lie
// between them, so that its goldens do not depend on the speed of the CPU. Once a program draws
// with the CPU, or has stopped drawing, each retrace gives a frame, until its next display copy.
#pragma once

#include "console/devices/video.hpp"

namespace vaquita::console {

class RetraceFrames {
 public:
  /// What the CPU has done since the retrace before.
  enum class Activity : u8 {
    working,   ///< It has never been idle.
    waiting,   ///< It has waited for a device or an interrupt.
    delaying,  ///< It has waited only for time to pass.
  };

  RetraceFrames(Ram& ram, const VideoInterface& video) : ram_(ram), video_(video) {}

  void note_display_copy();
  /// The picture of this retrace's frame, or null if it gives none.
  std::shared_ptr<const Image> note_retrace(Activity activity);
  /// How many retraces have passed with no display copy and no change to the picture.
  u64 still_retraces() const { return still_retraces_; }

 private:
  bool has_cpu_drawn();
  void look();

  Ram& ram_;
  const VideoInterface& video_;
  bool has_copied_ = false;
  bool gives_frames_ = false;
  u64 retraces_ = 0;  ///< Since the last display copy.
  u64 waits_ = 0;     ///< Those among them that the CPU waited for.
  u64 still_retraces_ = 0;
  std::shared_ptr<const Image> picture_;
  u64 digest_ = 0;  ///< Of what that picture was made from.
};

}  // namespace vaquita::console
