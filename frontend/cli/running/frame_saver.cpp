#include "cli/running/frame_saver.hpp"

#include <vaquita/base/files.hpp>
#include <vaquita/stream/dff.hpp>
#include <vaquita/stream/png.hpp>

#include "base/file_system.hpp"
#include "cli/output/terminal.hpp"
#include "stream/live/live_source.hpp"
#include "stream/replay.hpp"

namespace vaquita::cli {
namespace {

/// A headless run that saves frames must end, whether or not the program does.
constexpr std::size_t default_frame_count = 600;

bool saves_frames(const RunOptions& options) {
  return !options.output.empty() || !options.record.empty();
}

}  // namespace

FrameSaver::FrameSaver(const RunOptions& options, const Source& source)
    : options_(options), source_(source), frames_(options.frames) {
  if (options.headless && saves_frames(options) && frames_.last == FrameRange::open_end)
    frames_.last = frames_.first + default_frame_count - 1;
  make_folder(options.output);
}

bool FrameSaver::needs_state(std::size_t frame) const {
  return !options_.record.empty() && frame == frames_.first && frame > 0;
}

bool FrameSaver::take(const Picture& picture) {
  frames_seen_ = picture.number + 1;
  if (frames_.contains(picture.number)) {
    if (!options_.output.empty())
      save(*picture.display, options_.output / frame_file_name(picture.number));
    if (needs_state(picture.number)) state_before_ = picture.state_before;
    if (!options_.record.empty()) {
      require_recordable(source_, picture);
      recorded_.push_back(picture.commands);
    }
  }
  if (picture.number == frames_.last && frames_.last != options_.frames.last) {
    print_warning(fmt::format("stopped after saving {} frames; give --frames an end for more",
                              default_frame_count));
  }
  return picture.number < frames_.last;
}

void FrameSaver::finish() {
  if (saves_frames(options_) && frames_seen_ <= frames_.first) {
    throw Error(fmt::format("the program ended after {} frames, before frame {}", frames_seen_,
                            frames_.first));
  }
  write_recording();
}

void FrameSaver::write_recording() {
  if (recorded_.empty()) return;
  if (!state_before_) return save(Capture{source_.start(), std::move(recorded_)}, options_.record);
  Player player(source_.start(), {.threads = 1});
  restore_frame_start(player, *state_before_);
  save(capture_from(player, source_.start(), std::move(recorded_)), options_.record);
}

}  // namespace vaquita::cli
