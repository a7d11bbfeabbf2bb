#include <vaquita/analysis/inspect/session.hpp>

#include <strings.h>

#include <vaquita/stream/dff.hpp>
#include <vaquita/stream/gxs.hpp>

namespace vaquita::inspect {
namespace {

GpuOptions with_timing(GpuOptions options) {
  if (!options.timing) options.timing.emplace();
  return options;
}

/// The command of draw `number`, or the end of the frame.
CommandIndex draw_or_end(const Listing& listing, std::size_t number) {
  return number < listing.draws.size() ? listing.draws[number] : listing.commands.size();
}

}  // namespace

Session::Session(Source& source, GpuOptions options)
    : source_(source), reel_(source, with_timing(std::move(options))) {
  if (!reel_.seek(0)) throw Error(source.name() + ": the stream has no frames");
}

/// Gives the player back to the reel, as the reel left it.
void Session::leave_frame() {
  if (inspector_) inspector_->rewind();
  inspector_.reset();
  report_.reset();
  ++revision_;
}

bool Session::go_to(std::size_t frame) {
  if (frame < earliest_frame() || frame >= source_.frame_count().value_or(SIZE_MAX)) return false;
  leave_frame();
  if (!reel_.seek(frame)) return false;
  number_ = frame;
  outcome_.reset();
  cursor_.reset();
  return true;
}

void Session::restart() {
  leave_frame();
  if (earliest_frame() > 0) reel_.restart();
  go_to(0);
}

const Outcome& Session::outcome() {
  if (outcome_) return *outcome_;
  if (inspector_) {
    const Listing& listing = inspector_->listing();
    return outcome_.emplace(
        Outcome{listing.picture, report().timing.milliseconds(), listing.fault});
  }
  Gpu& gpu = reel_.player().gpu();
  reel_.seek(number_).value();
  try {
    reel_.play();
    return outcome_.emplace(Outcome{gpu.picture(), gpu.timing().frame().milliseconds(), {}});
  } catch (const StreamError& fault) {
    return outcome_.emplace(Outcome{gpu.picture(), 0, fault});
  }
}

Inspector& Session::inspector() {
  if (!inspector_) inspector_.emplace(reel_.player(), reel_.seek(number_).value());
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

void Session::replace(std::size_t number, Frame frame) {
  // Edits add and remove commands but never draws, so the cursor holds on to the next draw.
  const Listing& old = inspector().listing();
  const std::size_t draw = cursor() < old.commands.size() ? old.commands[cursor()].draw : 0;
  const std::size_t distance = draw_or_end(old, draw) - cursor();
  const bool same_frame = number == number_;

  leave_frame();
  outcome_.reset();
  reel_.replace(number, std::move(frame));
  if (!go_to(number) || !same_frame) return;
  const CommandIndex anchor = draw_or_end(inspector().listing(), draw);
  select(anchor - std::min(anchor, distance));
}

void Session::edit(Frame frame, std::string label) {
  if (edits_.empty() || edits_.back().label != label || edits_.back().frame_number != number_)
    edits_.push_back({std::move(label), number_, inspector().frame()});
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
  Capture capture = reel_.capture(number_);
  if (strcasecmp(path.extension().c_str(), ".gxs") == 0) {
    save_gxs(path, *make_source(std::move(capture), source_.name()));
  } else {
    vaquita::save(capture, path);
  }
  unsaved_ = false;
}

}  // namespace vaquita::inspect
