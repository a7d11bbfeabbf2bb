#include "cli/running/frame_saver.hpp"

#include <vaquita/base/files.hpp>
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

void record_pass(CaptureFile& capture, const Source& source, FrameRange frames,
                 const Picture& picture, const Frame& commands) {
  if (capture.has_begun()) return capture.add(commands);

  const Capture opening =
      picture.number == 0 ? Capture{source.start(), {commands}}
                          : capture_from(picture.state_before.value(), source.start(), commands);
  capture.begin(opening.start,
                std::min(frames.last - frames.first + 1, source.frame_count().value_or(SIZE_MAX)));
  capture.add(opening.frames.front());
}

FrameSaver::FrameSaver(const RunOptions& options, const Source& source)
    : options_(options),
      source_(source),
      frames_(options.frames),
      saves_one_picture_(is_one_picture(options.output)) {
  const bool is_open_ended = frames_.last == FrameRange::open_end;
  if (saves_one_picture_) {
    if (!is_open_ended && frames_.last != frames_.first) refuse_second_picture(options.output);
    frames_.last = frames_.first;
  } else {
    if (options.headless && saves_frames(options) && is_open_ended)
      frames_.last = frames_.first + default_frame_count - 1;
    make_folder(options.output);
  }
  if (!options.output.empty()) output_ = absolute_path(options.output);
  if (!options.record.empty()) capture_.emplace(options.record);
  if (!options.screen_log.empty()) screen_log_.emplace(options.screen_log);
}

bool FrameSaver::needs_state(std::size_t frame) const {
  return capture_ && frame == frames_.first && frame > 0;
}

void FrameSaver::record(const Picture& picture, const Frame& commands) {
  if (!capture_ || !frames_.contains(picture.number)) return;
  if (!screen_log_) require_recordable(source_, picture);
  if (!picture.scanned_out) ++display_copies_;
  record_pass(*capture_, source_, frames_, picture, commands);
}

bool FrameSaver::take(const Picture& picture) {
  frames_seen_ = picture.number + 1;
  if (screen_log_) screen_log_->add(picture, display_copies_);
  if (capture_ && !screen_log_ && picture.retouched && frames_.contains(picture.number) &&
      !std::exchange(has_met_retouching_, true)) {
    print_warning(
        fmt::format("{}: frame {} is drawn over by the CPU or blanked after its display copy, and "
                    "the capture holds only what the GPU drew",
                    source_.name(), picture.number));
  }
  if (frames_.contains(picture.number) && !output_.empty())
    save(*picture.display,
         saves_one_picture_ ? output_ : output_ / frame_file_name(picture.number));
  if (picture.number == frames_.last && frames_.last != options_.frames.last &&
      !saves_one_picture_) {
    print_warning(fmt::format("stopped after saving {} frames; give --frames an end for more",
                              default_frame_count));
  }
  return picture.number < frames_.last;
}

void FrameSaver::close() {
  if (capture_) capture_->close();
}

void FrameSaver::require_first_frame() const {
  if (saves_frames(options_) && frames_seen_ <= frames_.first) {
    throw Error(fmt::format("the program ended after {} frames, before frame {}", frames_seen_,
                            frames_.first));
  }
}

}  // namespace vaquita::cli
