// Going back to a frame that a Playback has kept.
#pragma once

#include <vaquita/stream/playback.hpp>

namespace vaquita {

/// Leaves a player just before the frame whose Picture::state_before this is, and returns it.
Player& restore_frame_start(Player& player, const Player::Snapshot& state_before);

/// A capture of frames that follow on from where a player stands, which needs nothing that came
/// before but the EFB. `start` is that of the player's source.
Capture capture_from(Player& player, StartState start, std::vector<Frame> frames);

}  // namespace vaquita
