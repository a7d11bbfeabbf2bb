#include "viewer/debugger/workspace.hpp"

#include <utility>

namespace vaquita::viewer {

void Workspace::attach(Transport& transport) {
  transport_ = &transport;
  ++stream_;
  deferred_.clear();
}

std::optional<u32> Workspace::draw() {
  if (inspector().draw_at(cursor()) == nullptr) return {};
  return listing().commands[cursor()].draw;
}

const inspect::DrawGeometry& Workspace::geometry() {
  return geometry_.get(notices, stamp(), [&] {
    return draw() ? trace_geometry(inspector(), cursor()) : inspect::DrawGeometry{};
  });
}

const RegisterState& Workspace::registers() {
  return registers_.get(notices, stamp(), [&] {
    const std::vector<CommandIndex>& draws = listing().draws;
    const auto later = std::ranges::lower_bound(draws, cursor());
    inspect::RegisterWalk walk(inspector());
    const Registers before = walk.after(later == draws.begin() ? 0 : *std::prev(later));
    return RegisterState{walk.after(cursor() + 1), before};
  });
}

const inspect::Funnel& Workspace::funnel() {
  const auto frame = settings.paused ? std::optional(frame_stamp()) : std::nullopt;
  return funnel_.get(notices, frame,
                     [&] { return frame ? make_funnel(inspector()) : inspect::Funnel{}; });
}

bool Workspace::run_deferred() {
  const std::vector<std::function<void()>> actions = std::exchange(deferred_, {});
  for (const auto& action : actions) notices.attempt(action);
  return !actions.empty();
}

void Workspace::pause_and(std::function<void()> action) {
  settings.paused = true;
  defer(std::move(action));
}

void Workspace::select(CommandIndex command) {
  pause_and([this, command] { session().select(command); });
}

void Workspace::step_draw(inspect::Direction direction) {
  pause_and([this, direction] { session().step_draw(direction); });
}

void Workspace::step_command(inspect::Direction direction) {
  pause_and([this, direction] { session().step_command(direction); });
}

void Workspace::write(inspect::RegisterWrite write, std::string label) {
  pause_and([this, write, label = std::move(label)] {
    const bool local = scope == inspect::Scope::one_draw && draw();
    Frame edited =
        set_register(inspector(), cursor(), write, local ? scope : inspect::Scope::at_source);
    const char* reach = local ? " for draw " : " at draw ";
    session().edit(std::move(edited),
                   "set " + label + (draw() ? reach + std::to_string(*draw()) : ""));
  });
}

void Workspace::disable_draw() {
  pause_and([this] {
    if (!draw()) throw Error("Select a draw first.");
    session().edit(inspect::disable_draw(inspector(), cursor()),
                   fmt::format("disabled draw {}", *draw()));
  });
}

void Workspace::disable_stage(u32 stage) {
  pause_and([this, stage] {
    if (!draw()) throw Error("Select a draw first.");
    session().edit(inspect::disable_stage(inspector(), cursor(), stage),
                   fmt::format("disabled stage {} of draw {}", stage, *draw()));
  });
}

void Workspace::undo() {
  pause_and([this] { session().undo(); });
}

}  // namespace vaquita::viewer
