#include "stream/feed.hpp"

#include <utility>

#include "gx/frame_counter.hpp"
#include "stream/dff_limits.hpp"
#include "stream/frame_limit.hpp"
#include "stream/pass_player.hpp"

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
      if (!passes_.play_pass(recording)) continue;
      if (source_.frame_count()) limit_frames();
      return Stop::display_copy;
    }
  }

  void skip_frame(Recording& recording) override { passes_.skip_frame(recording); }

 private:
  bool begin_next_frame() {
    std::optional<Frame> next = source_.next();
    if (!next) return false;
    ++frames_taken_;
    passes_in_frame_ = 0;
    if (on_source_frame) on_source_frame(*next);
    passes_.begin(std::move(*next));
    return true;
  }

  /// Counting ahead takes time, so it is done only once a Frame holds more than a recorder's would.
  void limit_frames() {
    constexpr std::size_t most_usual_passes = 4;
    if (player_.frames().count() > dff::max_frames) refuse_too_many_frames(source_);
    if (++passes_in_frame_ <= most_usual_passes || std::exchange(counted_ahead_, true)) return;
    check_frame_limit(source_);
    source_.rewind();
    for (std::size_t taken = 0; taken < frames_taken_; ++taken) source_.next();
  }

  Stop no_frame() const { return source_.is_live() ? Stop::retrace : Stop::end; }

  Source& source_;
  Player player_;
  PassPlayer passes_{player_};
  std::size_t frames_taken_ = 0;
  std::size_t passes_in_frame_ = 0;
  bool counted_ahead_ = false;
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
