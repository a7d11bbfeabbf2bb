#pragma once

#include <vaquita/stream/playback.hpp>

#include "stream/frame_range.hpp"

namespace vaquita::cli {

/// Plays a source up to a frame, and keeps what an Inspector needs of that frame.
inline Picture keep_frame(Source& source, std::size_t number, const GpuOptions& gpu) {
  const auto is_wanted = [number](std::size_t frame) { return frame == number; };
  Playback playback(borrow(source), {.gpu = gpu, .commands = true, .keeps_state = is_wanted});
  Picture kept;
  play_frames_or_undisplayed(playback, {number, number},
                             [&](Picture& picture) { kept = std::move(picture); });
  return kept;
}

}  // namespace vaquita::cli
