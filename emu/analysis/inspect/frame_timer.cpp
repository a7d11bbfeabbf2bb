#include "analysis/inspect/frame_timer.hpp"

#include <utility>

namespace vaquita::inspect {

void FrameTimer::start(bool in_mid_stream) {
  timing::Timeline& timeline = timeline_.emplace(gpu_, TimingOptions{});
  timeline.sink = std::make_shared<TimingSink>();
  // In mid-stream, the first frame may be under way already, and it finds the caches empty.
  timeline.on_frame = [this, warms_up = in_mid_stream](const FrameTiming& frame) mutable {
    if (!std::exchange(warms_up, false)) finished_[frame.position.offset] = frame.milliseconds();
  };
}

FrameTimer::Reading FrameTimer::take(const Picture& picture, bool goes_on) {
  if (gpu_.has_timing()) {
    timeline_.reset();
    finished_.clear();
    return {picture.timing ? picture.timing->milliseconds() : latest_, true};
  }
  ++frames_since_;
  bool is_own = false;
  while (!finished_.empty() && finished_.begin()->first <= picture.start.offset) {
    is_own = finished_.begin()->first == picture.start.offset;
    latest_ = finished_.begin()->second;
    finished_.erase(finished_.begin());
    frames_since_ = 0;
  }
  if (frames_since_ == 0 && !goes_on) timeline_.reset();
  if (!timeline_ && (goes_on || frames_since_ >= frames_between_samples)) start(true);
  return {latest_, is_own};
}

}  // namespace vaquita::inspect
