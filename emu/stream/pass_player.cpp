#include "stream/pass_player.hpp"

#include "stream/call_list.hpp"

namespace vaquita {

void PassPlayer::begin(Frame frame) {
  frame_ = player_.begin(std::move(frame));
  recorded_ = {};
}

void PassPlayer::skip_frame(Recording& recording) {
  if (const std::optional<PausedList>& list = player_.gpu().paused_list()) {
    recording.add(player_.memory().from(list->address).first(list->size).subspan(list->bytes_run));
    player_.gpu().abandon_list();
  }
  record(recording, frame_.commands.size(), frame_.updates.size());
}

bool PassPlayer::play_pass(Recording* recording) {
  if (recording == nullptr) return player_.play_pass();
  const std::optional<PausedList> resumed = player_.gpu().paused_list();
  try {
    const bool copied = player_.play_pass();
    record_pass(*recording, resumed);
    return copied;
  } catch (const StreamError&) {
    record_pass(*recording, resumed);
    throw;
  }
}

/// A pass can end inside a display list. The list is then written out in place of its call, each
/// part of it in the pass where it ran, so that every recorded frame can be replayed by itself.
void PassPlayer::record_pass(Recording& recording, const std::optional<PausedList>& resumed) {
  const std::optional<PausedList>& paused = player_.gpu().paused_list();
  const auto add_part = [&](const PausedList& list, u32 from, u32 to) {
    recording.add(player_.memory().from(list.address).subspan(from, to - from));
  };
  const bool same_list = resumed && paused && resumed->call_offset == paused->call_offset;
  if (resumed)
    add_part(*resumed, resumed->bytes_run, same_list ? paused->bytes_run : resumed->size);
  const Player::Progress progress = player_.progress();
  record(recording, progress.bytes, progress.updates);
  if (paused && !same_list) {
    recording.drop_last(call_list_size);
    add_part(*paused, 0, paused->bytes_run);
  }
}

/// Records the Frame up to so many of its bytes and updates.
void PassPlayer::record(Recording& recording, std::size_t bytes, std::size_t updates) {
  const auto record_to = [&](std::size_t position) {
    const std::size_t end = std::clamp(position, recorded_.bytes, bytes);
    recording.add(frame_.commands.span().subspan(recorded_.bytes, end - recorded_.bytes));
    recorded_.bytes = end;
  };
  for (; recorded_.updates < updates; ++recorded_.updates) {
    record_to(frame_.updates[recorded_.updates].position);
    recording.add(frame_.updates[recorded_.updates]);
  }
  record_to(bytes);
}

}  // namespace vaquita
