// Going back to a frame that a Playback has kept.
#pragma once

#include <vaquita/stream/playback.hpp>

namespace vaquita {

/// Leaves a player just before the frame whose Picture::state_before this is, and returns it.
Player& restore_frame_start(Player& player, const Player::Snapshot& state_before);

/// A capture of a frame that needs nothing that came before it, and to which the frames after it
/// can be added. `start` is that of the frame's source. Throws Error if it would not be exact.
Capture capture_from(const Player::Snapshot& state_before, StartState start, const Frame& frame);

}  // namespace vaquita
