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
  transport().stop_seeking();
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

void Workspace::write(WritesFrom writes, EditWords words) {
  pause_and([this, writes = std::move(writes), words = std::move(words)] {
    const bool local = scope == inspect::Scope::one_draw && draw();
    const auto make = [writes, local](const inspect::Inspector& frame, CommandIndex command) {
      return set_registers(frame, command, writes(frame.registers_after(command + 1)),
                           local ? inspect::Scope::one_draw : inspect::Scope::at_source);
    };
    const char* reach = local ? " for draw " : " at draw ";
    session().edit({make, words.name + (draw() ? reach + std::to_string(*draw()) : ""),
                    words.old_value, words.new_value, edits_persist});
  });
}

void Workspace::write(std::vector<inspect::RegisterWrite> writes, EditWords words) {
  write([writes = std::move(writes)](const Registers&) { return writes; }, std::move(words));
}

void Workspace::disable_draw() {
  pause_and([this] {
    if (!draw()) throw Error("Select a draw first.");
    session().edit(
        {inspect::disable_draw, fmt::format("draw {}", *draw()), "on", "off", edits_persist});
  });
}

void Workspace::disable_stage(u32 stage) {
  pause_and([this, stage] {
    if (!draw()) throw Error("Select a draw first.");
    const auto make = [stage](const inspect::Inspector& frame, CommandIndex command) {
      return inspect::disable_stage(frame, command, stage);
    };
    session().edit(
        {make, fmt::format("stage {} of draw {}", stage, *draw()), "on", "off", edits_persist});
  });
}

void Workspace::undo() {
  pause_and([this] { session().undo(); });
}

void Workspace::copy_pixel_history() {
  if (!pixel) throw Error("Click a pixel first, to copy its history.");
  const inspect::PixelHistory history = pixel_history(inspector(), *pixel);
  std::string rows = fmt::format("pixel {}, {}: {}\n", pixel->x, pixel->y,
                                 inspect::describe(history.result.color));
  for (const inspect::PixelEvent& event : history.events()) {
    if (event.fragment)
      rows += fmt::format("draw {}: ", history.fragments[*event.fragment].trace.draw);
    if (event.missed) rows += fmt::format("draw {}: ", history.missed[*event.missed].draw);
    rows += event.text + '\n';
  }
  ImGui::SetClipboardText(rows.c_str());
  notices.say("Copied the pixel's history");
}

}  // namespace vaquita::viewer
