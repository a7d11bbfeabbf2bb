#pragma once

#include <SDL.h>

#include <algorithm>

namespace vaquita::viewer {

/// By SDL's clock, since homebrew programs are given a virtual one in place of the system's.
inline double seconds_now() {
  return static_cast<double>(SDL_GetPerformanceCounter()) /
         static_cast<double>(SDL_GetPerformanceFrequency());
}

/// Keeps frames to their time, and measures the rate achieved.
class Pacer {
 public:
  /// A frame has gone up, and is to stay for this long. Lateness is made up for, up to a frame.
  void show_for(double seconds) {
    const double now = seconds_now();
    due_ = std::max(due_ + seconds, now);
    ++frames_;
    if (now - counting_since_ < 0.5) return;
    rate_ = frames_ / (now - counting_since_);
    frames_ = 0;
    counting_since_ = now;
  }
  /// Call it while nothing is playing.
  void rest() {
    due_ = counting_since_ = seconds_now();
    frames_ = 0;
  }
  double seconds_left() const { return due_ - seconds_now(); }
  double rate() const { return rate_; }

 private:
  double due_ = seconds_now();
  double counting_since_ = due_;
  int frames_ = 0;
  double rate_ = 0;
};

}  // namespace vaquita::viewer
