#include <vaquita/stream/playback.hpp>

#include <map>
#include <utility>

#include "gx/frame_counter.hpp"
#include "stream/feed.hpp"
#include "stream/passes.hpp"

namespace vaquita {

/// A frame, or a pass of one, that is still being put together.
struct Playback::Draft {
  struct Diagnostics {
    Diagnostic first;
    u64 count = 0;
  };

  Picture picture;
  std::vector<PassPixels<Rgba8>> color;
  std::vector<PassPixels<u32>> depth;
  std::vector<PassPixels<u32>> writers;
  Recording commands;
  std::map<Fault, Diagnostics> diagnostics;

  void add(const Diagnostic& diagnostic, u64 count) {
    diagnostics.try_emplace(diagnostic.fault, Diagnostics{diagnostic}).first->second.count += count;
  }

  void add(Draft pass) {
    std::ranges::move(pass.color, std::back_inserter(color));
    std::ranges::move(pass.depth, std::back_inserter(depth));
    std::ranges::move(pass.writers, std::back_inserter(writers));
    commands.add(pass.commands.take());
    for (const auto& [fault, met] : pass.diagnostics) add(met.first, met.count);
  }
};

/// Keeps what is gone by the time that a pass ends: the EFB before its clear, and the diagnostics.
class Playback::PassWatcher final : public Observer {
 public:
  explicit PassWatcher(Playback& playback)
      : playback_(playback), observing_(playback.gpu().observe(*this)) {}

 private:
  Watch watch() const override {
    return {.commands = false, .writers = playback_.options_.writers};
  }

  void on_copy(const CopyPlan& copy) override {
    const Rect area = copy.source.intersect({0, 0, efb_width, efb_height});
    if (!copy.control.to_xfb || area.empty()) return;
    const PlaybackOptions& options = playback_.options_;
    Draft& pass = *playback_.pass_;
    Gpu& gpu = playback_.gpu();
    if (options.color) pass.color.push_back({copy, gpu.color_buffer(area)});
    if (options.depth) pass.depth.push_back({copy, gpu.depth_buffer(area)});
    if (options.writers) pass.writers.push_back({copy, gpu.last_writers(area)});
  }

  void on_diagnostic(const Diagnostic& diagnostic) override { playback_.pass_->add(diagnostic, 1); }

  Playback& playback_;
  ObserverHandle observing_;
};

std::shared_ptr<const Image> Picture::image(Dump dump) const {
  if (dump == Dump::display || (scanned_out && dump == Dump::color)) return display;
  if (scanned_out)
    return std::make_shared<Image>(to_image(DepthImage(display->width, display->height)));
  return std::make_shared<Image>(dump == Dump::color ? color : to_image(depth));
}

Playback::Playback(std::shared_ptr<Source> source, PlaybackOptions options)
    : source_(std::move(source)),
      options_(std::move(options)),
      feed_(source_->run(options_.gpu)),
      watcher_(std::make_unique<PassWatcher>(*this)) {
  feed_->on_source_frame = [this](const Frame& frame) {
    if (on_source_frame) on_source_frame(frame);
  };
}

Playback::~Playback() = default;

Player& Playback::player() const { return feed_->player(); }

std::optional<SourceLine> Playback::locate(u64 offset) const { return feed_->locate(offset); }

std::optional<Picture> Playback::next() {
  std::optional<Picture> picture = next_before_retrace();
  while (!picture && !ended()) picture = next_before_retrace();
  return picture;
}

std::optional<Picture> Playback::next_before_retrace() {
  while (!has_frame_to_hand_out() && !ended_) {
    try {
      if (!run_pass()) return {};
    } catch (const Error& error) {
      const auto* in_stream = dynamic_cast<const StreamError*>(&error);
      if (in_stream != nullptr && forgives && forgives(in_stream->diagnostic())) continue;
      fault_ = std::current_exception();
      if (options_.commands && pass_) feed_->skip_frame(pass_->commands);
      end();
    }
  }
  if (finished_.empty()) {
    // What follows the last frame is never handed out, but its warnings are due all the same.
    if (pass_) give_warnings(*pass_);
    if (fault_) std::rethrow_exception(fault_);
    return {};
  }
  const std::unique_ptr<Draft> draft = std::move(finished_.front());
  finished_.pop_front();
  ++count_;
  return hand_out(std::move(*draft));
}

/// Runs up to a display copy or the end. False if it has come to a retrace first.
bool Playback::run_pass() {
  if (!pass_) {
    // If the pass begins a frame, this is what is known of that frame.
    pass_ = std::make_unique<Draft>();
    Picture& picture = pass_->picture;
    picture.number = player().frames().count();
    picture.start = gpu().position();
    if (options_.keeps_state && options_.keeps_state(picture.number))
      picture.state_before = player().snapshot();
  }
  switch (feed_->run(options_.commands ? &pass_->commands : nullptr)) {
    case Feed::Stop::retrace:
      return false;
    case Feed::Stop::display_copy:
      take_pass(false);
      return true;
    case Feed::Stop::scan_out:
      take_pass(true);
      return true;
    case Feed::Stop::shown:
      take_shown_picture();
      return true;
    case Feed::Stop::end:
      end();
      player().end_stream();
      return true;
  }
  return true;
}

void Playback::take_pass(bool scanned_out) {
  const FrameCounter& frames = player().frames();
  Frame commands;
  if (on_pass) {
    commands = pass_->commands.take();
    pass_->commands.add(commands);
  }
  const bool begins_frame = frames.count() > pass_->picture.number;
  if (begins_frame) {
    finish_open_frame();
    open_ = std::move(pass_);
  } else {
    open_->add(std::move(*std::exchange(pass_, nullptr)));
  }
  Picture& picture = open_->picture;
  picture.draws = gpu().draw_count() - picture.start.draw;
  picture.display = player().picture();
  picture.scanned_out = scanned_out;
  if (gpu().has_timing()) picture.timing = gpu().timing().frame();
  picture.retouched = false;
  awaits_screen_ = !scanned_out && feed_->waits_for_screen();
  if (on_pass) on_pass(picture, commands);
  if (!frames.is_open()) finish_open_frame();
}

void Playback::take_shown_picture() {
  std::shared_ptr<const Image> shown = feed_->retouched_picture();
  if (!std::exchange(awaits_screen_, false) || !shown) return;
  Picture& picture = (open_ ? open_ : finished_.back())->picture;
  picture.display = std::move(shown);
  picture.retouched = true;
}

bool Playback::has_frame_to_hand_out() const {
  const std::size_t held_back = awaits_screen_ && !open_ ? 1 : 0;
  return finished_.size() > held_back;
}

void Playback::finish_open_frame() {
  if (open_) finished_.push_back(std::move(open_));
}

void Playback::end() {
  ended_ = true;
  finish_open_frame();
}

void Playback::give_warnings(Draft& draft) const {
  for (const auto& [fault, met] : std::exchange(draft.diagnostics, {})) {
    if (!on_warning) return;
    const Picture& picture = draft.picture;
    on_warning({fault, player().describe(met.first, picture.number, picture.start), met.count});
  }
}

Picture Playback::hand_out(Draft draft) {
  give_warnings(draft);
  Picture& picture = draft.picture;
  picture.color = join_passes(std::move(draft.color), Rows::efb);
  picture.depth = join_passes(std::move(draft.depth), Rows::efb);
  picture.writers = join_passes(std::move(draft.writers), Rows::efb);
  picture.commands = draft.commands.take();
  return std::move(picture);
}

Picture Playback::take_remainder() {
  if (!ended() || !pass_) throw Error("the stream has no remainder");
  pass_->picture.draws = gpu().draw_count() - pass_->picture.start.draw;
  pass_->picture.display = player().picture();
  return hand_out(std::move(*std::exchange(pass_, nullptr)));
}

Frame Playback::take_unplayed() {
  end();
  Recording rest;
  for (const auto& draft : std::exchange(finished_, {})) rest.add(draft->commands.take());
  if (pass_) rest.add(pass_->commands.take());
  feed_->skip_frame(rest);
  return rest.take();
}

}  // namespace vaquita
