#include "stream/feed.hpp"

#include <utility>

#include "stream/call_list.hpp"

namespace vaquita {
namespace {

/// Plays what Source::next gives.
class RecordedFeed final : public Feed {
 public:
  RecordedFeed(Source& source, const GpuOptions& options)
      : source_(source), player_(source.start(), options, source.name()) {
    source.rewind();
  }

  Player& player() override { return player_; }

  Stop run(Recording* recording) override {
    while (true) {
      if (!player_.playing() && !begin_next_frame()) return no_frame();
      if (play_pass(recording)) return Stop::display_copy;
    }
  }

  void skip_frame(Recording& recording) override {
    if (const std::optional<PausedList>& list = player_.gpu().paused_list()) {
      recording.add(
          player_.memory().from(list->address).first(list->size).subspan(list->bytes_run));
      player_.gpu().abandon_list();
    }
    record(recording, frame_.commands.size(), frame_.updates.size());
  }

 private:
  bool begin_next_frame() {
    std::optional<Frame> next = source_.next();
    if (!next) return false;
    if (on_source_frame) on_source_frame(*next);
    frame_ = player_.begin(std::move(*next));
    recorded_ = {};
    return true;
  }

  Stop no_frame() const { return source_.is_live() ? Stop::retrace : Stop::end; }

  bool play_pass(Recording* recording) {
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
  void record_pass(Recording& recording, const std::optional<PausedList>& resumed) {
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
  void record(Recording& recording, std::size_t bytes, std::size_t updates) {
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

  Source& source_;
  Player player_;
  Frame frame_;  ///< The one that is playing.
  Player::Progress recorded_;
};

}  // namespace

void Recording::add(MemoryUpdate update) {
  update.position = static_cast<u32>(commands_.size());
  updates_.push_back(std::move(update));
}

void Recording::add(const Frame& frame) {
  for (MemoryUpdate update : frame.updates) {
    update.position += static_cast<u32>(commands_.size());
    updates_.push_back(std::move(update));
  }
  add(frame.commands.span());
}

void Recording::drop_last(std::size_t count) {
  commands_.resize(commands_.size() - std::min(count, commands_.size()));
  for (MemoryUpdate& update : updates_)
    update.position = std::min(update.position, static_cast<u32>(commands_.size()));
}

Frame Recording::take() {
  return {SharedBytes(std::exchange(commands_, {})), std::exchange(updates_, {}), true};
}

std::unique_ptr<Feed> Source::run(const GpuOptions& options) {
  return std::make_unique<RecordedFeed>(*this, options);
}

}  // namespace vaquita
