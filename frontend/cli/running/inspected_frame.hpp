#pragma once

#include <vaquita/analysis/inspect/inspector.hpp>

#include "stream/frame_range.hpp"

namespace vaquita::cli {

/// Plays a source up to a frame, and takes that frame apart. Throws Error if the frame is at fault.
class InspectedFrame {
 public:
  InspectedFrame(Source& source, std::size_t number, const GpuOptions& gpu)
      : player_(source.start(), gpu, source.name()),
        inspector_(player_, keep(source, number, gpu)) {
    if (const auto& fault = inspector_.listing().fault) throw StreamError(*fault);
  }

  inspect::Inspector& inspector() { return inspector_; }

 private:
  static Picture keep(Source& source, std::size_t number, const GpuOptions& gpu) {
    const auto is_wanted = [number](std::size_t frame) { return frame == number; };
    Playback playback(borrow(source), {.gpu = gpu, .commands = true, .keeps_state = is_wanted});
    Picture kept;
    play_frames_or_undisplayed(playback, {number, number},
                               [&](Picture& picture) { kept = std::move(picture); });
    return kept;
  }

  Player player_;
  inspect::Inspector inspector_;
};

}  // namespace vaquita::cli
