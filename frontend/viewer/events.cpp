// The part of App that takes SDL's events, and tells a running program about the keys and the
// mouse.
#include "viewer/app.hpp"

namespace vaquita::viewer {
namespace {

bool is_press_or_release(const SDL_Event& event) {
  return event.type == SDL_KEYDOWN || event.type == SDL_KEYUP ||
         event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP;
}

/// ImGui must see a press, a release, or the move just before a click, ahead of the next event.
bool needs_a_frame(const SDL_Event& event) {
  if (event.type != SDL_MOUSEMOTION) return is_press_or_release(event);
  SDL_Event next;
  return SDL_PeepEvents(&next, 1, SDL_PEEKEVENT, SDL_MOUSEMOTION, SDL_MOUSEBUTTONUP) == 1 &&
         is_press_or_release(next);
}

}  // namespace

void App::take(const SDL_Event& event) {
  gui_.take(event);
  if (event.type == SDL_KEYDOWN && !settings_.paused)
    presses_.keys.insert(event.key.keysym.scancode);
  if (event.type == SDL_MOUSEBUTTONDOWN && !settings_.paused)
    presses_.buttons |= SDL_BUTTON(event.button.button);
  if (event.type == SDL_QUIT) closed_ = may_discard_edits();
  // A held key must not get ahead of slow frames.
  if (event.type == SDL_KEYDOWN &&
      (event.key.repeat == 0 || !SDL_HasEvents(SDL_KEYDOWN, SDL_KEYUP)))
    press(event.key.keysym);
  if (event.type == SDL_DROPFILE) {
    const SdlOwner<void> owner(event.drop.file, SDL_free);

    if (takes_dropped_files) switch_to(playable_file(event.drop.file));
  }
}

void App::take_events() {
  const bool one_at_a_time = settings_.debugger || !transport_ || lesson() != nullptr;
  for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
    take(event);
    redraws_ = redraws_after_event;
    if (one_at_a_time && needs_a_frame(event)) break;
  }
}

bool App::key_down(int scancode) const {
  int count = 0;
  const Uint8* keys = SDL_GetKeyboardState(&count);
  const bool held = scancode >= 0 && scancode < count && keys[scancode] != 0;
  return (held || presses_.keys.contains(scancode)) && !gui_.wants_keys();
}

std::optional<LiveWindow::Pointer> App::pointer() const {
  Point mouse;
  const Uint32 buttons = SDL_GetMouseState(&mouse.x, &mouse.y) | presses_.buttons;
  const Box box = picture_box();
  const ImVec2 place = screen_.to_pixels(mouse.x, mouse.y) - box.corner;
  const LiveWindow::Pointer pointer{
      place.x / box.size.x, place.y / box.size.y, (buttons & SDL_BUTTON_LMASK) != 0,
      (buttons & SDL_BUTTON_MMASK) != 0, (buttons & SDL_BUTTON_RMASK) != 0};
  const bool inside = pointer.x >= 0 && pointer.x < 1 && pointer.y >= 0 && pointer.y < 1;
  if (!inside || settings_.debugger || !screen_.has_mouse()) return {};
  return pointer;
}

}  // namespace vaquita::viewer
