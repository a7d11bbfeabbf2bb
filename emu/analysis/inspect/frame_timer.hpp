// Times a few of the frames that a Gpu draws, so that the rest run at full speed.
//
// It keeps a Timeline of its own. The Gpu's is left alone, because a program that reads the
// performance counters would notice that one coming and going. While the Gpu has one, every frame
// brings its own time.
#pragma once

#include <map>
#include <optional>
#include <vaquita/stream/playback.hpp>

#include "gpu/timing/timeline.hpp"

namespace vaquita::inspect {

class FrameTimer {
 public:
  /// About a second's worth.
  static constexpr u32 frames_between_samples = 60;

  struct Reading {
    double milliseconds = 0;
    bool is_own = false;  ///< Otherwise it is of the latest frame that was timed.
  };

  /// The Gpu must be at the start of its stream. Its first frame is timed.
  explicit FrameTimer(Gpu& gpu) : gpu_(gpu) {
    if (!gpu.has_timing()) start(false);
  }
  FrameTimer(const FrameTimer&) = delete;
  FrameTimer& operator=(const FrameTimer&) = delete;

  /// Call it with each frame, as it is handed out. With `goes_on`, later frames are all timed, from
  /// the second on at the latest.
  Reading take(const Picture& picture, bool goes_on);

 private:
  void start(bool in_mid_stream);

  Gpu& gpu_;
  std::optional<timing::Timeline> timeline_;
  std::map<u64, double> finished_;  ///< Milliseconds, by the offset at which the frame starts.
  double latest_ = 0;
  u32 frames_since_ = 0;
};

}  // namespace vaquita::inspect
