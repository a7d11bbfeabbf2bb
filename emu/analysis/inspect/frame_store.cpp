#include "analysis/inspect/frame_store.hpp"

#include "analysis/inspect/frame_timer.hpp"
#include "gx/frame_counter.hpp"
#include "stream/replay.hpp"
#include "stream/seekable_source.hpp"

namespace vaquita::inspect {
namespace {

std::size_t bytes_held(const Frame& frame) {
  std::size_t bytes = frame.commands.size();
  for (const MemoryUpdate& update : frame.updates) bytes += sizeof update + update.data.size();
  return bytes;
}

/// Playing needs only each frame's total. An Inspector times a frame again for its draws.
void drop_timings_of_draws(Gpu& gpu) {
  if (gpu.has_timing()) gpu.timing().sink = std::make_shared<TimingSink>();
}

/// Makes an edit to frame `number`, if it applies. The player stands before the frame, and is left
/// there.
Frame with_edit(Player& player, std::size_t number, const Frame& frame, const Edit& edit) {
  if (!edit.applies_to(number)) return frame;
  Inspector inspector(player, frame);
  inspector.rewind();
  const std::optional<CommandIndex> command = edit.anchor.find(inspector.listing());
  return command ? edit.make(inspector, *command) : frame;
}

}  // namespace

FrameStore::FrameStore(std::shared_ptr<Source> source, GpuOptions options, SessionHooks hooks,
                       Timed timed)
    : source_(std::move(source)),
      options_(std::move(options)),
      hooks_(std::move(hooks)),
      timed_(timed) {
  // Then snapshots hold the model's caches too, so a frame that is drawn again needs no warm-up.
  if (timed == Timed::every_frame && !options_.timing) options_.timing.emplace();
  restart();
}

FrameStore::~FrameStore() = default;

void FrameStore::set_timed(Timed timed) {
  timed_ = timed;
  replayer_at_.reset();
}

void FrameStore::restart() {
  start_playback();
  seek_.reset();
  forget_frames();
}

void FrameStore::start_playback() {
  const auto keeps_state = [this](std::size_t count) {
    const std::size_t frame = frame_of(count);
    return (frame % frames_per_snapshot == 0 && !follows_an_edit(frame)) ||
           (seek_ && count == seek_->count) || (hooks_.keeps_state && hooks_.keeps_state(frame));
  };
  timer_.reset();
  playback_.emplace(source_,
                    PlaybackOptions{.gpu = options_, .commands = true, .keeps_state = keeps_state});
  drop_timings_of_draws(playback_->gpu());
  timer_ = std::make_unique<FrameTimer>(playback_->gpu());
  playback_->on_pass = hooks_.on_pass;
  playback_->on_source_frame = [this](const Frame&) { ++source_frames_; };
  source_frames_ = 0;
}

void FrameStore::forget_frames() {
  fault_ = nullptr;
  first_ = frame_bytes_ = 0;
  frames_.clear();
  milliseconds_.clear();
  scanned_pictures_.clear();
  snapshots_.clear();
  versions_.clear();
  replayer_at_.reset();
}

void FrameStore::redraw(std::size_t number) {
  auto* const seekable = dynamic_cast<SeekableSource*>(source_.get());
  if (seekable == nullptr) throw Error(source_->name() + ": its frames cannot be drawn anew");
  if (playback_->ended()) start_playback();
  seek_ = {source_frames_, number};
  seekable->seek(number);
  // After a short picture the playback is a frame ahead, and that frame is of no use now.
  Picture picture = playback_->next().value();
  while (picture.number < seek_->count) picture = playback_->next().value();
  picture.number = number;
  forget_frames();
  edits_.clear();
  first_ = number;
  keep(std::move(picture));
}

std::optional<std::size_t> FrameStore::frame_count() const {
  if (count_) return count_;
  // Until the end has been seen, the source's own count is a fair guess, as long as each of its
  // Frames so far has held one picture.
  const bool one_for_one = source_frames_ == playback_->player().frames().count();
  return one_for_one ? source_->frame_count() : std::nullopt;
}

/// An edit carries on into the later frames of a recorded source. A live one takes no notice of it.
bool FrameStore::follows_an_edit(std::size_t number) const {
  return !source_->is_live() &&
         std::ranges::any_of(edits_, [&](const Edit& edit) { return edit.frame_number < number; });
}

bool FrameStore::is_edited(std::size_t number) const {
  return std::ranges::any_of(edits_, [&](const Edit& edit) { return edit.applies_to(number); });
}

bool FrameStore::reach(std::size_t number) {
  if (number < earliest() || number >= count_.value_or(SIZE_MAX)) return false;
  if (source_->is_live()) return number < end();
  if (number < first_) seeks_back() ? redraw(number) : restart();
  while (number >= end()) {
    if (fault_) std::rethrow_exception(fault_);
    if (!run_source() && number >= end() && !fault_) return false;
    // Snapshots after an edit come from the second Player, so it must keep up.
    if (follows_an_edit(end() - 1)) player_before(end() - 1);
    forget_old_frames(end() - 1);
  }
  // An edit may have broken a frame on the way, which only playing it can tell.
  if (follows_an_edit(number)) player_before(number);
  return true;
}

void FrameStore::run_to_retrace() {
  if (fault_) std::rethrow_exception(fault_);
  while (run_source()) forget_old_frames(end() - 1);
}

/// Says whether the source has made a frame, and not come to a retrace, its end or a fault.
bool FrameStore::run_source() {
  if (count_ == end()) return false;
  try {
    if (std::optional<Picture> picture = playback_->next_before_retrace()) {
      picture->number = frame_of(picture->number);
      if (hooks_.on_frame) hooks_.on_frame(*picture);
      keep(std::move(*picture));
      return true;
    }
    if (playback_->ended()) keep_remainder({});
  } catch (const StreamError& error) {
    fault_ = std::current_exception();
    keep_remainder(error);
  }
  return false;
}

/// What follows the last display copy is never shown, but it can be debugged like a frame.
void FrameStore::keep_remainder(const std::optional<StreamError>& fault) {
  Picture remainder = playback_->take_remainder();
  remainder.number = frame_of(remainder.number);
  const bool is_all_there_is = end() == 0 && !remainder.commands.commands.empty();
  if (fault || remainder.draws > 0 || is_all_there_is) keep(std::move(remainder), fault);
  if (!fault) count_ = end();
}

void FrameStore::keep(Picture picture, std::optional<StreamError> fault) {
  // An edit may have come since the snapshot was taken, as the playback can be a pass ahead.
  if (picture.state_before && !follows_an_edit(picture.number))
    snapshots_.emplace(picture.number, *picture.state_before);
  frame_bytes_ += bytes_held(picture.commands);
  frames_.push_back(std::move(picture.commands));
  if (picture.scanned_out) scanned_pictures_.emplace(picture.number, picture.display);
  const FrameTimer::Reading time = timer_->take(picture, timed_ == Timed::every_frame);
  milliseconds_.push_back(time.milliseconds);
  newest_was_timed_ = time.is_own;
  newest_ = {picture.display, time.milliseconds, std::move(fault)};
}

std::size_t FrameStore::scanned_bytes() const {
  std::size_t bytes = 0;
  const Image* before = nullptr;
  for (const auto& [number, picture] : scanned_pictures_) {
    if (std::exchange(before, picture.get()) != picture.get())
      bytes += picture->pixels.size() * sizeof(Rgba8);
  }
  return bytes;
}

void FrameStore::forget_old_frames(std::size_t needed) {
  while (snapshots_.size() > max_snapshots ||
         (snapshots_.size() > 2 && frame_bytes_ + scanned_bytes() > max_frame_bytes)) {
    if (std::next(snapshots_.begin())->first > needed) return;
    snapshots_.erase(snapshots_.begin());
    for (; first_ < snapshots_.begin()->first; ++first_) {
      frame_bytes_ -= bytes_held(frames_.front());
      frames_.pop_front();
      milliseconds_.pop_front();
      scanned_pictures_.erase(first_);
    }
  }
}

Frame FrameStore::frame(std::size_t number) {
  if (is_edited(number)) player_before(number);
  return edited_frame(number);
}

/// If the frame has edits, the second Player must stand before it.
const Frame& FrameStore::edited_frame(std::size_t number) {
  const Frame& original = frames_.at(number - first_);
  if (!is_edited(number)) return original;
  if (std::exchange(versions_of_, number) != number || versions_.empty()) versions_ = {original};
  while (versions_.size() <= edits_.size()) {
    versions_.push_back(
        with_edit(replayer_.value(), number, versions_.back(), edits_[versions_.size() - 1]));
  }
  return versions_.back();
}

Outcome FrameStore::outcome(std::size_t number) {
  if (number + 1 != end() || is_edited(number) || follows_an_edit(number)) return replay(number);
  if (timed_ == Timed::every_frame && !std::exchange(newest_was_timed_, true))
    newest_.milliseconds = replay(number).milliseconds;
  return newest_;
}

Outcome FrameStore::replay(std::size_t number) {
  try {
    // A live source's frames can be reached past an edit that breaks one, so this too may fail.
    Player& player = player_before(number);
    replay_frame();
    Gpu& gpu = player.gpu();
    return {player.picture(),
            gpu.has_timing() ? gpu.timing().frame().milliseconds() : milliseconds_[number - first_],
            {}};
  } catch (const StreamError& fault) {
    return {replayer_.value().picture(), 0, fault};
  }
}

Player& FrameStore::player_before(std::size_t number) {
  if (!replayer_) replayer_.emplace(source_->start(), options_, source_->name());
  // An untimed snapshot leaves the model's caches empty, and it takes a frame to fill them.
  const bool warms_up = timed_ == Timed::every_frame && !options_.timing && edits_.empty() &&
                        number > snapshots_.begin()->first;
  const auto& [nearest, snapshot] = *std::prev(snapshots_.upper_bound(number - (warms_up ? 1 : 0)));
  // An edit that was made to a live source's frame ends at the next snapshot.
  const bool may_go_on = replayer_at_ && *replayer_at_ <= number && *replayer_at_ >= nearest &&
                         !(source_->is_live() && number == nearest);
  if (!may_go_on) {
    restore_frame_start(*replayer_, snapshot);
    replayer_at_ = nearest;
  }
  if (Gpu& gpu = replayer_->gpu(); gpu.has_timing() != times_replays())
    gpu.set_timing(times_replays() ? std::optional(TimingOptions{}) : std::nullopt);
  drop_timings_of_draws(replayer_->gpu());
  while (*replayer_at_ < number) replay_frame();
  return *replayer_;
}

void FrameStore::replay_frame() {
  const std::size_t number = std::exchange(replayer_at_, std::nullopt).value();
  replayer_->play(edited_frame(number));
  if (const auto scanned = scanned_pictures_.find(number); scanned != scanned_pictures_.end())
    replayer_->show(scanned->second);
  replayer_at_ = number + 1;
  if (*replayer_at_ % frames_per_snapshot == 0 && !snapshots_.contains(*replayer_at_) &&
      !source_->is_live())
    snapshots_.emplace(*replayer_at_, replayer_->snapshot());
}

void FrameStore::replace_edit(std::size_t index, std::optional<Edit> edit) {
  const std::size_t number = edit ? edit->frame_number : edits_.at(index).frame_number;
  if (!edit) {
    edits_.erase(edits_.begin() + static_cast<std::ptrdiff_t>(index));
  } else if (index == edits_.size()) {
    edits_.push_back(std::move(*edit));
  } else {
    edits_.at(index) = std::move(*edit);
  }
  versions_.resize(versions_of_ == number ? std::min(versions_.size(), index + 1) : 0);
  if (replayer_at_ > number) replayer_at_.reset();
  if (source_->is_live()) return;
  if (number >= first_) {
    snapshots_.erase(snapshots_.upper_bound(number), snapshots_.end());
  } else {
    // Every snapshot that is left may hold what the old edit did.
    restart();
  }
}

Capture FrameStore::capture(std::size_t number) {
  if (!source_->frame_count())
    return capture_from(player_before(number).snapshot(), source_->start(), frame(number));
  // Reading the whole source takes it away from the playback, even if a corrupt frame ends that.
  const auto play_again = [&] {
    restart();
    reach(number);
  };
  Capture whole;
  try {
    whole = capture_whole();
  } catch (const Error&) {
    play_again();
    throw;
  }
  play_again();
  return whole;
}

/// Only the frames up to the last edit have to be played, to find where they begin and end.
Capture FrameStore::capture_whole() {
  Capture whole{source_->start(), {}};
  if (!edits_.empty()) {
    const GpuOptions options{options_.threads, options_.simd};
    Playback playback(source_, {.gpu = options, .commands = true});
    Player edited(source_->start(), options, source_->name());
    const auto is_still_to_come = [&](const Edit& edit) {
      return edit.persists || edit.frame_number >= whole.frames.size();
    };
    for (bool ended = false; !ended && std::ranges::any_of(edits_, is_still_to_come);) {
      std::optional<Picture> picture;
      try {
        picture = playback.next();
      } catch (const StreamError&) {  // NOLINT(bugprone-empty-catch): the remainder has the fault.
      }
      ended = !picture;
      Frame frame = (picture ? *picture : playback.take_remainder()).commands;
      if (ended && frame.commands.empty() && frame.updates.empty()) break;
      for (const Edit& edit : edits_) frame = with_edit(edited, whole.frames.size(), frame, edit);
      whole.frames.push_back(frame);
      try {
        edited.play(std::move(frame));
      } catch (const StreamError&) {  // NOLINT(bugprone-empty-catch): a broken frame is saved too.
      }
    }
    if (Frame rest = playback.take_unplayed(); !rest.commands.empty() || !rest.updates.empty())
      whole.frames.push_back(std::move(rest));
  } else {
    source_->rewind();
  }
  while (std::optional<Frame> frame = source_->next()) whole.frames.push_back(std::move(*frame));
  return whole;
}

}  // namespace vaquita::inspect
