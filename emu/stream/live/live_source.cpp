#include "stream/live/live_source.hpp"

#include <fmt/format.h>

namespace vaquita {

std::optional<Frame> LiveSource::next() {
  if (!recorder_) recorder_.emplace(borrow(*this), PlaybackOptions{.commands = true});
  std::optional<Picture> picture = recorder_->next();
  if (!picture) return {};
  require_recordable(*this, *picture);
  return std::move(picture->commands);
}

void require_recordable(const Source& source, const Picture& picture) {
  if (!picture.scanned_out) return;
  throw Error(
      fmt::format("{}: frame {} comes from RAM with no display copy, so commands cannot hold it",
                  source.name(), picture.number));
}

}  // namespace vaquita
