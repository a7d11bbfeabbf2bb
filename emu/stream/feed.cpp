#include "stream/feed.hpp"

#include <utility>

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
      if (passes_.play_pass(recording)) return Stop::display_copy;
    }
  }

  void skip_frame(Recording& recording) override { passes_.skip_frame(recording); }

 private:
  bool begin_next_frame() {
    std::optional<Frame> next = source_.next();
    if (!next) return false;
    if (on_source_frame) on_source_frame(*next);
    passes_.begin(std::move(*next));
    return true;
  }

  Stop no_frame() const { return source_.is_live() ? Stop::retrace : Stop::end; }

  Source& source_;
  Player player_;
  PassPlayer passes_{player_};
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
