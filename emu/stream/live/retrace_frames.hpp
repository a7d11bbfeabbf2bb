// Decides which retraces give a frame.
//
// The frames of a program that draws with GX are its display copies, however many retraces lie
// between them, so that its goldens do not depend on the speed of the CPU. Once a program draws
// with the CPU, or has stopped drawing, each retrace gives a frame, until its next display copy.
#pragma once

#include <memory>
#include <optional>

#include "stream/live/xfb.hpp"

namespace vaquita {

/// What a live source's video interface shows.
class Screen {
 public:
  virtual ~Screen() = default;

  /// Nothing if it has been given no XFB.
  virtual std::optional<ScanOut> scan_out() const = 0;
  /// That XFB from its first pixel to its last, in the console's byte order.
  virtual ByteSpan bytes() = 0;
  /// Whether the CPU has written that XFB since any display copy into it.
  virtual bool is_written_by_cpu() = 0;
};

class RetraceFrames {
 public:
  /// What the CPU has done since the retrace before.
  enum class Activity : u8 {
    working,   ///< It has never been idle.
    waiting,   ///< It has waited for a device or an interrupt.
    delaying,  ///< It has waited only for time to pass.
  };

  explicit RetraceFrames(Screen& screen) : screen_(screen) {}

  void note_display_copy();
  /// The picture of this retrace's frame, or null if it gives none.
  std::shared_ptr<const Image> note_retrace(Activity activity);
  /// How many retraces have passed with no display copy and no change to the picture.
  u64 still_retraces() const { return still_retraces_; }

 private:
  ByteSpan shown_bytes();
  bool has_cpu_drawn();
  void look();

  Screen& screen_;
  bool has_copied_ = false;
  bool gives_frames_ = false;
  u64 retraces_ = 0;  ///< Since the last display copy.
  u64 waits_ = 0;     ///< Those among them that the CPU waited for.
  u64 still_retraces_ = 0;
  std::shared_ptr<const Image> picture_;
  u64 digest_ = 0;  ///< Of what that picture was made from.
};

}  // namespace vaquita
