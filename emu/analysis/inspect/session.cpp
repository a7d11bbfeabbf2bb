#include <vaquita/analysis/inspect/session.hpp>

#include <vaquita/stream/dff.hpp>
#include <vaquita/stream/gxs.hpp>

#include "analysis/inspect/frame_store.hpp"
#include "base/file_system.hpp"
#include "gx/frame_counter.hpp"

namespace vaquita::inspect {

Anchor Anchor::of(const Listing& listing, CommandIndex command) {
  const auto next = std::ranges::lower_bound(listing.draws, command);
  if (next == listing.draws.end()) return {{}, listing.commands.size() - command};
  return {static_cast<u32>(next - listing.draws.begin()), *next - command};
}

std::optional<CommandIndex> Anchor::find(const Listing& listing) const {
  if (next_draw && *next_draw >= listing.draws.size()) return {};
  const CommandIndex next = next_draw ? listing.draws[*next_draw] : listing.commands.size();
  return next - std::min(next, commands_before);
}

Session::Session(std::shared_ptr<Source> source, GpuOptions options, SessionHooks hooks,
                 Timed timed)
    : frames_(std::make_unique<FrameStore>(std::move(source), std::move(options), std::move(hooks),
                                           timed)) {
  if (!frames_->reach(0) && !this->source().is_live())
    throw Error(this->source().name() + ": the stream has no frames");
}

Session::~Session() = default;

void Session::set_timed(Timed timed) {
  if (timed == frames_->timed()) return;
  outcome_.reset();
  frames_->set_timed(timed);
}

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
  if (std::ranges::any_of(edits(), &Edit::persists)) return {};  // It would lack those edits.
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
  leave_frame();
  frames_->redraw(number_);
  unsaved_ = false;
  go_to(number_);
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
  if (std::ranges::any_of(edits(), [&](const Edit& edit) { return edit.frame_number <= number_; }))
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

CommandIndex Session::cursor() {
  if (cursor_) return *cursor_;
  const std::vector<CommandIndex>& draws = inspector().listing().draws;
  return selected_draw_ && *selected_draw_ < draws.size() ? draws[*selected_draw_]
                                                          : inspector().last_command();
}

void Session::select(CommandIndex command) {
  const std::vector<CommandRecord>& commands = inspector().listing().commands;
  const CommandIndex index = std::min(command + 1, std::max<std::size_t>(commands.size(), 1)) - 1;
  cursor_ = index;
  selected_draw_.reset();
  if (inspector().draw_at(index) != nullptr) selected_draw_ = commands[index].draw;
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

const std::vector<Edit>& Session::edits() const { return frames_->edits(); }

void Session::replace_edit(std::size_t index, std::optional<Edit> edit, std::size_t frame_to_show) {
  const Anchor selection = Anchor::of(inspector().listing(), cursor());
  const std::size_t shown = number_;
  const std::size_t edited = edit ? edit->frame_number : edits().at(index).frame_number;

  leave_frame();
  outcome_.reset();
  frames_->replace_edit(index, std::move(edit));
  unsaved_ = !edits().empty();
  try {
    go_to(frame_to_show);
  } catch (const Error&) {
    // The edits have broken a frame on the way here.
    go_to(edited);
    throw;
  }
  if (number_ != shown) return;
  if (const auto command = selection.find(inspector().listing())) select(*command);
}

void Session::edit(Edit edit) {
  // An edit that cannot be made throws here, before it is kept.
  edit.make(inspector(), cursor());
  edit.frame_number = number_;
  edit.anchor = Anchor::of(inspector().listing(), cursor());
  std::size_t index = edits().size();
  if (index > 0) {
    const Edit& latest = edits().back();
    if (latest.label == edit.label && latest.frame_number == number_ &&
        latest.anchor == edit.anchor) {
      edit.old_value = latest.old_value;
      edit.persists |= latest.persists;
      --index;
    }
  }
  replace_edit(index, std::move(edit), number_);
}

void Session::edit(Frame frame, std::string label) {
  edit({[frame = std::move(frame)](const Inspector&, CommandIndex) { return frame; },
        std::move(label)});
}

void Session::set_persistence(std::size_t edit, bool persists) {
  Edit changed = edits().at(edit);
  changed.persists = persists;
  replace_edit(edit, std::move(changed), number_);
}

void Session::remove_edit(std::size_t edit) { replace_edit(edit, {}, number_); }

void Session::undo() {
  if (edits().empty()) return;
  const Edit& latest = edits().back();
  replace_edit(edits().size() - 1, {}, latest.applies_to(number_) ? number_ : latest.frame_number);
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
