// Finds where a stream's frames start without drawing it, so that it works on broken streams too.
#pragma once

#include "stream/text/follower.hpp"

namespace vaquita::text {

/// Goes through a Frame's commands and memory updates in their order.
void walk(const Frame& frame, auto&& on_commands, auto&& on_update) {
  std::size_t done = 0;
  const auto advance_to = [&](std::size_t position) {
    const std::size_t end = std::clamp(position, done, frame.commands.size());
    on_commands(frame.commands.span().subspan(done, end - done));
    done = end;
  };
  for (const MemoryUpdate& update : frame.updates) {
    advance_to(update.position);
    on_update(update);
  }
  advance_to(frame.commands.size());
}

class FrameFinder {
 public:
  explicit FrameFinder(const StartState& start) : follower_(start) {
    follower_.on_display_copy = [this] {
      if (count() > starts_.size()) starts_.push_back(follower_.frames().frame_start());
    };
  }
  FrameFinder(const FrameFinder&) = delete;
  FrameFinder& operator=(const FrameFinder&) = delete;

  void add(const Frame& frame) {
    walk(
        frame, [&](ByteSpan commands) { follower_.feed(commands); },
        [&](const MemoryUpdate& update) { follower_.memory().write(update.address, update.data); });
  }
  void end_stream() { follower_.end_stream(); }

  /// How many frames have had a display copy.
  std::size_t count() const { return follower_.frames().count(); }
  /// Where a frame starts, if that is certain yet. Frame count() is whatever follows the last.
  std::optional<StreamPosition> start_of(std::size_t frame) const {
    if (frame < count()) return starts_[frame];
    if (frame > count() || follower_.frames().is_open()) return {};
    return follower_.frames().pass_start();
  }
  /// The bytes before this offset have been followed by a display copy, so their frames are known.
  u64 copied_up_to() const { return follower_.frames().pass_start().offset; }

 private:
  Follower follower_;
  std::vector<StreamPosition> starts_;
};

}  // namespace vaquita::text
