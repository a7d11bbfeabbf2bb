// Finds where a stream's frames start without drawing it, so that it works on broken streams too.
#pragma once

#include "stream/text/dry_run.hpp"

#include <set>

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
  explicit FrameFinder(const StartState& start) : dry_run_(start) {
    dry_run_.on_display_copy = [this] {
      if (count() > starts_.size()) starts_.push_back(dry_run_.frames().frame_start());
    };
    dry_run_.on_list_command = [this](const Command& command) { on_list_command(command); };
  }
  FrameFinder(const FrameFinder&) = delete;
  FrameFinder& operator=(const FrameFinder&) = delete;

  void add(const Frame& frame) {
    walk(
        frame, [&](ByteSpan commands) { dry_run_.feed(commands); },
        [&](const MemoryUpdate& update) { dry_run_.memory().write(update.address, update.data); });
  }
  void end_stream() { dry_run_.end_stream(); }

  /// How many frames have had a display copy.
  std::size_t count() const { return dry_run_.frames().count(); }
  /// Where a frame starts, if that is certain yet. Frame count() is whatever follows the last.
  std::optional<StreamPosition> start_of(std::size_t frame) const {
    if (frame < count()) return starts_[frame];
    if (frame > count() || dry_run_.frames().is_open()) return {};
    return dry_run_.frames().pass_start();
  }
  /// Whether the frame that starts here does so inside a display list, with draws or copies of its
  /// own in the rest of that list. Its start is then just past the call.
  bool is_in_a_list(StreamPosition start) const { return shared_calls_.contains(start.offset); }

  /// The bytes before this offset have been followed by a display copy, so their frames are known.
  u64 copied_up_to() const { return dry_run_.frames().pass_start().offset; }

 private:
  void on_list_command(const Command& command) {
    const u64 call_end = dry_run_.position().offset;
    const auto* load = command.as<command::LoadBp>();
    const bool draws_or_copies = command.as<command::Draw>() != nullptr ||
                                 (load != nullptr && load->address == bp::Copy::slot.base);
    if (draws_or_copies && copying_call_ == call_end) shared_calls_.insert(call_end);
    if (copied_up_to() == call_end) copying_call_ = call_end;
  }

  DryRun dry_run_;
  std::vector<StreamPosition> starts_;
  // Calls are known by the offsets of their ends.
  u64 copying_call_ = 0;        ///< The latest that has made a display copy.
  std::set<u64> shared_calls_;  ///< Those that go on to draw or copy after one.
};

}  // namespace vaquita::text
