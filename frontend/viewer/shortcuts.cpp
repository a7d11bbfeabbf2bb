// The window's keys. One table both acts on them and explains them.
#include <utility>
#include <vaquita/stream/png.hpp>

#include "viewer/app.hpp"

namespace vaquita::viewer {

using inspect::Direction;

struct App::Shortcut {
  enum class Needs : u8 { nothing, stream, debugger };

  SDL_Keycode key = SDLK_UNKNOWN;           ///< Left to a running program, which may want it.
  SDL_Keycode function_key = SDLK_UNKNOWN;  ///< Always the window's.
  SDL_Keymod modifier = KMOD_NONE;
  Needs needs{};
  const char* meaning = "";
  void (*act)(App&) = nullptr;
};

const std::vector<App::Shortcut>& App::shortcuts() {
  using enum Shortcut::Needs;
  static constexpr auto toggle = [](App& app, bool& setting, const std::string& name) {
    setting = !setting;
    app.notices_.say(name + (setting ? " on" : " off"));
  };
  static const std::vector<Shortcut> all{
      {SDLK_h, SDLK_F1, KMOD_NONE, nothing, "This list", [](App& app) { app.help_ = !app.help_; }},
      {SDLK_s, SDLK_F2, KMOD_NONE, stream, "Screenshot", [](App& app) { app.take_screenshot(); }},
      {SDLK_w, SDLK_F3, KMOD_NONE, nothing, "4:3 or 16:9",
       [](App& app) { toggle(app, app.settings_.widescreen, "Widescreen"); }},
      {SDLK_c, SDLK_F4, KMOD_NONE, nothing, "Console speed",
       [](App& app) { toggle(app, app.settings_.console_speed, "Console speed"); }},
      {SDLK_SPACE, SDLK_F5, KMOD_NONE, stream, "Pause or play",
       [](App& app) { app.transport_->toggle_pause(); }},
      {SDLK_LEFT, SDLK_F6, KMOD_NONE, stream, "Previous frame",
       [](App& app) { app.transport_->step(Direction::backwards); }},
      {SDLK_RIGHT, SDLK_F7, KMOD_NONE, stream, "Next frame",
       [](App& app) { app.transport_->step(Direction::forwards); }},
      {SDLK_f, SDLK_F11, KMOD_NONE, nothing, "Full screen",
       [](App& app) { app.screen_.toggle_fullscreen(); }},
      {SDLK_d, SDLK_F12, KMOD_NONE, stream, "Debugger", [](App& app) { app.toggle_debugger(); }},
      {SDLK_HOME, 0, KMOD_NONE, stream, "First frame",
       [](App& app) {
         if (!app.transport_->live()) app.transport_->session().restart();
       }},
      {SDLK_l, 0, KMOD_NONE, nothing, "Loop",
       [](App& app) { toggle(app, app.settings_.loop, "Loop"); }},
      {SDLK_p, SDLK_F8, KMOD_NONE, nothing, "Show or hide the lesson",
       [](App& app) { app.lesson_wanted_ = !app.lesson_wanted_; }},
      {SDLK_r, 0, KMOD_NONE, stream, "Reset the controls",
       [](App& app) {
         if (app.lesson() != nullptr) reset_controls(app.lesson()->controls());
       }},
      {SDLK_PAGEUP, 0, KMOD_NONE, stream, "Previous lesson", [](App& app) { app.step_course(-1); }},
      {SDLK_PAGEDOWN, 0, KMOD_NONE, stream, "Next lesson", [](App& app) { app.step_course(1); }},
      {SDLK_ESCAPE, 0, KMOD_NONE, nothing, "Back, or close", [](App& app) { app.go_back(); }},
      {SDLK_UP, 0, KMOD_NONE, debugger, "Previous draw",
       [](App& app) { app.debugger_.workspace().step_draw(Direction::backwards); }},
      {SDLK_DOWN, 0, KMOD_NONE, debugger, "Next draw",
       [](App& app) { app.debugger_.workspace().step_draw(Direction::forwards); }},
      {SDLK_UP, 0, KMOD_SHIFT, debugger, "Previous command",
       [](App& app) { app.debugger_.workspace().step_command(Direction::backwards); }},
      {SDLK_DOWN, 0, KMOD_SHIFT, debugger, "Next command",
       [](App& app) { app.debugger_.workspace().step_command(Direction::forwards); }},
      {SDLK_END, 0, KMOD_NONE, debugger, "End of the frame",
       [](App& app) {
         app.debugger_.workspace().select(app.transport_->session().inspector().last_command());
       }},
      {SDLK_g, 0, KMOD_NONE, debugger, "Go to a frame",
       [](App& app) { app.debugger_.workspace().wants_frame_number = true; }},
      {SDLK_DELETE, 0, KMOD_NONE, debugger, "Disable the draw",
       [](App& app) { app.debugger_.workspace().disable_draw(); }},
      {SDLK_z, 0, KMOD_CTRL, debugger, "Undo", [](App& app) { app.debugger_.workspace().undo(); }},
      {SDLK_c, 0, KMOD_CTRL, debugger, "Copy the pixel's history",
       [](App& app) { app.debugger_.workspace().copy_pixel_history(); }},
      {SDLK_s, 0, KMOD_CTRL, debugger, "Save as",
       [](App& app) { app.debugger_.workspace().wants_to_save = true; }},
  };
  return all;
}

void App::press(const SDL_Keysym& key) {
  using enum Shortcut::Needs;
  const bool asks_for_keys =
      lesson() != nullptr && lesson()->controls().takes_input() && key.sym != SDLK_ESCAPE;
  const bool program_has_keys =
      transport_ && (transport_->live() || asks_for_keys) && !(in_debugger() && settings_.paused);
  const bool plain_keys_are_ours = !gui_.wants_keys() && !program_has_keys;
  const SDL_Keymod modifier = (key.mod & KMOD_CTRL) != 0    ? KMOD_CTRL
                              : (key.mod & KMOD_SHIFT) != 0 ? KMOD_SHIFT
                                                            : KMOD_NONE;
  if (key.sym == SDLK_UNKNOWN) return;
  if (plain_keys_are_ours && shows_lesson() && lesson_panel_.press(*lesson(), key.sym)) return;
  if (gallery_ && !transport_) {
    if (const Playable* picked = gallery_->press(key.sym)) {
      switch_to(*picked);
      return;
    }
  }
  if (in_debugger() && plain_keys_are_ours && key.sym >= SDLK_1 && key.sym <= SDLK_9)
    debugger_.raise_panel(key.sym - SDLK_1);
  for (const Shortcut& shortcut : shortcuts()) {
    const bool pressed =
        key.sym == shortcut.function_key ||
        (plain_keys_are_ours && key.sym == shortcut.key && modifier == shortcut.modifier);
    const bool possible =
        shortcut.needs == nothing || (shortcut.needs == stream ? has_frame() : in_debugger());
    if (!pressed || !possible) continue;
    notices_.attempt([&] { shortcut.act(*this); });
    return;
  }
}

void App::show_help() {
  ImGui::SetNextWindowPos(screen_.size() * 0.5F, ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
  ImGui::Begin(
      "Keys", &help_,
      ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoCollapse | ImGuiWindowFlags_NoMove);
  ImGui::PopStyleVar();
  const auto row = [](const std::string& keys, const char* function_key, const char* meaning) {
    text(keys, color::accent);
    ImGui::SameLine(em(7.5F));
    text(function_key, color::accent);
    ImGui::SameLine(em(10.5F));
    text(meaning);
  };
  for (bool debugging = false; const Shortcut& shortcut : shortcuts()) {
    if (shortcut.needs == Shortcut::Needs::debugger && !std::exchange(debugging, true)) {
      row("Up, Down", "", "Select a control, for Left and Right to change");
      row("Drag, wheel", "", "Move the camera");
      ImGui::Separator();
    }
    const std::string prefix = shortcut.modifier == KMOD_CTRL    ? "Ctrl+"
                               : shortcut.modifier == KMOD_SHIFT ? "Shift+"
                                                                 : "";
    const std::string keys = prefix + SDL_GetKeyName(shortcut.key);
    row(keys, SDL_GetKeyName(shortcut.function_key), shortcut.meaning);
  }
  row("1 to 7", "", "The panels on the right");
  row("Click", "", "A pixel's history");
  row("Right click", "", "The draw that wrote a pixel");
  ImGui::End();
}

void App::toggle_debugger() {
  settings_.debugger = !settings_.debugger;
  if (!settings_.debugger) return;
  settings_.paused = true;
  screen_.make_room(wide_size);
}

void App::take_screenshot() {
  inspect::Session& session = transport_->session();
  const std::filesystem::path path =
      transport_->fresh_path(fmt::format("-frame_{:04}", session.frame_number()), ".png");
  if (session.outcome().picture->pixels.empty()) throw Error("there is no picture yet");
  save(*session.outcome().picture, path);
  notices_.saved(path);
}

void App::go_back() {
  if (std::exchange(help_, false)) return;
  if (transport_ && std::exchange(settings_.debugger, false)) return;
  if (!may_discard_edits()) return;
  if (gallery_ && transport_) return return_to_gallery();
  closed_ = true;
}

void App::return_to_gallery() {
  transport_.reset();
  source_fault_.reset();
}

bool App::may_discard_edits() {
  if (!has_unsaved_edits()) return true;
  const u64 edits = transport_->session().edits().size();
  if (std::exchange(warned_of_edits_, edits) == edits) return true;
  notices_.warn(
      "Your edits are not saved. Do that again to discard them, or save them with Ctrl+S in the "
      "debugger.");
  return false;
}

}  // namespace vaquita::viewer
