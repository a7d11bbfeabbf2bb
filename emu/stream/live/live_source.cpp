#include "stream/live/live_source.hpp"

namespace vaquita {

std::optional<Frame> LiveSource::next() {
  if (!recorder_) recorder_.emplace(borrow(*this), PlaybackOptions{.commands = true});
  std::optional<Picture> picture = recorder_->next();
  if (!picture) return {};
  return std::move(picture->commands);
}

void LiveSource::rewind() {
  if (recorder_) throw Error(name() + ": a running program cannot be rewound");
}

}  // namespace vaquita
