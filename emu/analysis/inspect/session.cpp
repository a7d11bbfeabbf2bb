#include <vaquita/analysis/inspect/session.hpp>

#include <vaquita/stream/dff.hpp>
#include <vaquita/stream/gxs.hpp>

#include "analysis/inspect/frame_store.hpp"
#include "base/file_system.hpp"
#include "gx/frame_counter.hpp"

namespace vaquita::inspect {
namespace {

/// The command of draw `number`, or the end of the frame.
CommandIndex draw_or_end(const Listing& listing, std::size_t number) {
  return number < listing.draws.size() ? listing.draws[number] : listing.commands.size();
}

}  // namespace

Session::Session(std::shared_ptr<Source> source, GpuOptions options, SessionHooks hooks)
    : frames_(
          std::make_unique<FrameStore>(std::move(source), std::move(options), std::move(hooks))) {
  if (!frames_->reach(0) && !this->source().is_live())
    throw Error(this->source().name() + ": the stream has no frames");
}

Session::~Session() = default;

const Source& Session::source() const { return frames_->source(); }
std::optional<std::size_t> Session::frame_count() const { return frames_->frame_count(); }
std::size_t Session::frames_made() const { return frames_->end(); }
std::size_t Session::earliest_frame() const { return frames_->earliest(); }

bool Session::run_to_retrace() {
  const std::size_t before = frames_made();
  frames_->run_to_retrace();
  if (frames_made() > before) go_to(frames_made() - 1);
  return !frames_->playback().ended();
}

std::shared_ptr<const Image> Session::waiting_picture() {
  const Player& player = frames_->playback().player();
  if (!source().is_live() || !player.frames().is_open() || number_ + 1 < frames_made()) return {};
  const int height = frames_made() > 0 ? outcome().picture->height : 0;
  return player.picture()->height >= height ? player.picture() : nullptr;
}

/// Puts the player back where the store left it.
void Session::leave_frame() {
  if (inspector_) inspector_->rewind();
  inspector_.reset();
  report_.reset();
  ++revision_;
}

bool Session::go_to(std::size_t frame) {
  if (frame < earliest_frame()) return false;
  leave_frame();
  // The search for a frame past the end may push the current one out of the store.
  const auto stay = [this] { return frames_->reach(number_); };
  try {
    if (!frames_->reach(frame)) {
      stay();
      return false;
    }
  } catch (const Error&) {
    stay();
    throw;
  }
  number_ = frame;
  outcome_.reset();
  cursor_.reset();
  return true;
}

void Session::restart() {
  leave_frame();
  if (earliest_frame() > 0) frames_->restart();
  go_to(0);
}

void Session::redraw() {
  std::optional<u32> draw;
  if (cursor_ && inspector().draw_at(*cursor_) != nullptr)
    draw = inspector().listing().commands[*cursor_].draw;
  leave_frame();
  frames_->redraw(number_);
  edits_.clear();
  unsaved_ = false;
  go_to(number_);
  if (draw) select(draw_or_end(inspector().listing(), *draw));
}

const Outcome& Session::outcome() {
  if (outcome_) return *outcome_;
  if (inspector_) inspector_->rewind();
  outcome_ = frames_->outcome(number_);
  // That may have moved the player that the inspector shares.
  if (inspector_) frames_->player_before(number_);
  return *outcome_;
}

std::optional<SourceLine> Session::locate(CommandIndex command) {
  // An edit moves the commands from where the program wrote them.
  if (std::ranges::any_of(edits_, [&](const Edit& edit) { return edit.frame_number <= number_; }))
    return {};
  return frames_->playback().locate(inspector().start().offset +
                                    inspector().listing().commands.at(command).offset);
}

Inspector& Session::inspector() {
  if (!inspector_) inspector_.emplace(frames_->player_before(number_), frames_->frame(number_));
  return *inspector_;
}

const Report& Session::report() {
  if (!report_) report_ = make_report(inspector());
  return *report_;
}

CommandIndex Session::cursor() { return cursor_.value_or(inspector().last_command()); }

void Session::select(CommandIndex command) {
  cursor_ =
      std::min(command + 1, std::max<std::size_t>(inspector().listing().commands.size(), 1)) - 1;
}

bool Session::step_frame(Direction direction) {
  return go_to(number_ + static_cast<std::size_t>(direction));
}

bool Session::step_command(Direction direction) {
  const CommandIndex next = cursor() + static_cast<std::size_t>(direction);
  if (next < inspector().listing().commands.size()) {
    select(next);
    return true;
  }
  if (!step_frame(direction)) return false;
  select(direction == Direction::forwards ? 0 : inspector().listing().commands.size());
  return true;
}

bool Session::step_draw(Direction direction) {
  const bool forwards = direction == Direction::forwards;
  const std::vector<CommandIndex>& draws = inspector().listing().draws;
  const auto [at, after] = std::equal_range(draws.begin(), draws.end(), cursor());
  if (forwards ? after != draws.end() : at != draws.begin()) {
    select(forwards ? *after : *std::prev(at));
    return true;
  }
  if (!step_frame(direction)) return false;
  const std::vector<CommandIndex>& others = inspector().listing().draws;
  if (!others.empty()) select(forwards ? others.front() : others.back());
  return true;
}

bool Session::break_from(CommandIndex from) {
  if (breakpoints.empty()) return false;
  const std::vector<CommandRecord>& commands = inspector().listing().commands;
  for (CommandIndex index = from; index < commands.size(); ++index) {
    for (const Breakpoint& breakpoint : breakpoints) {
      if (!commands[index].writes(breakpoint.bus, breakpoint.address)) continue;
      select(index);
      return true;
    }
  }
  return false;
}

void Session::replace(std::size_t number, std::optional<Frame> frame) {
  // Edits add and remove commands but never draws, so the cursor holds on to the next draw.
  const Listing& old = inspector().listing();
  const std::size_t draw = cursor() < old.commands.size() ? old.commands[cursor()].draw : 0;
  const std::size_t distance = draw_or_end(old, draw) - cursor();
  const bool same_frame = number == number_;

  leave_frame();
  outcome_.reset();
  frames_->replace(number, std::move(frame));
  if (!go_to(number) || !same_frame) return;
  const CommandIndex anchor = draw_or_end(inspector().listing(), draw);
  select(anchor - std::min(anchor, distance));
}

void Session::edit(Frame frame, std::string label) {
  if (edits_.empty() || edits_.back().label != label || edits_.back().frame_number != number_) {
    const bool edited = std::ranges::count(edits_, number_, &Edit::frame_number) > 0;
    edits_.push_back(
        {std::move(label), number_, edited ? std::optional(inspector().frame()) : std::nullopt});
  }
  unsaved_ = true;
  replace(number_, std::move(frame));
}

void Session::undo() {
  if (edits_.empty()) return;
  Edit edit = std::move(edits_.back());
  edits_.pop_back();
  unsaved_ = !edits_.empty();
  replace(edit.frame_number, std::move(edit.before));
}

void Session::save(const std::filesystem::path& path) {
  leave_frame();
  Capture capture = frames_->capture(number_);
  if (has_extension(path, ".gxs")) {
    save_gxs(path, *make_source(std::move(capture), source().name()));
  } else {
    vaquita::save(capture, path);
  }
  unsaved_ = false;
}

}  // namespace vaquita::inspect
