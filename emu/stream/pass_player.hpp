#pragma once

#include "stream/feed.hpp"

namespace vaquita {

/// Plays Frames one pass at a time, and records each pass if asked to.
class PassPlayer {
 public:
  explicit PassPlayer(Player& player) : player_(player) {}

  void begin(Frame frame);
  /// As Player::play_pass. `recording` may be null.
  bool play_pass(Recording* recording);
  /// Records the rest of the Frame without playing it.
  void skip_frame(Recording& recording);

 private:
  void record_pass(Recording& recording, const std::optional<PausedList>& resumed);
  void record(Recording& recording, std::size_t bytes, std::size_t updates);

  Player& player_;
  Frame frame_;  ///< The one that is playing.
  Player::Progress recorded_;
};

}  // namespace vaquita
