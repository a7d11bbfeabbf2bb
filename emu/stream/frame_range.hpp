// Playing only some of a source's frames.
#pragma once

#include <fmt/format.h>

#include <vaquita/stream/playback.hpp>

#include "base/parse.hpp"

namespace vaquita {

[[noreturn]] inline void refuse_frame(const Source& source, std::size_t frame, std::size_t count) {
  if (count == 0) throw Error(source.name() + ": it has no display copy, so it shows nothing");
  throw Error(fmt::format("{}: there is no frame {}; it has {}", source.name(), frame, count));
}

/// Throws Error unless the playback has got as far as this frame.
inline void require_frame(const Playback& playback, std::size_t frame) {
  if (frame >= playback.count()) refuse_frame(playback.source(), frame, playback.count());
}

/// Plays up to the last frame of the range or of the source, and hands those in the range to
/// `take`. There may be none.
void play_available_frames(Playback& playback, FrameRange frames, auto&& take) {
  while (playback.count() <= frames.last) {
    std::optional<Picture> picture = playback.next();
    if (!picture) break;
    if (frames.contains(picture->number)) take(*picture);
  }
}

/// The same, but it throws Error if there are none.
void play_frames(Playback& playback, FrameRange frames, auto&& take) {
  play_available_frames(playback, frames, take);
  require_frame(playback, frames.first);
}

/// For tools that look into the EFB. A stream with no display copy still has something to show
/// there, so the whole of it counts as frame 0.
void play_frames_or_undisplayed(Playback& playback, FrameRange frames, auto&& take) {
  play_available_frames(playback, frames, take);
  if (playback.count() > 0 || frames.first > 0) return require_frame(playback, frames.first);
  Picture undisplayed = playback.take_remainder();
  take(undisplayed);
}

}  // namespace vaquita
