#include "viewer/app.hpp"

#include <utility>

namespace vaquita::viewer {
namespace {

constexpr int redraws_after_event = 3;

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

/// Nothing while the file is missing, as it may be for a moment while an editor saves it.
std::optional<FileVersion> version_of(const std::filesystem::path& file) {
  std::error_code error;
  const FileVersion version{file_size(file, error), last_write_time(file, error)};
  return error ? std::nullopt : std::optional(version);
}

}  // namespace

App::App(const ViewerOptions& options, Point size)
    : settings_(options),
      screen_(options.debugger || options.widescreen ? wide_size : size,
              static_cast<float>(options.scale)),
      gui_(screen_),
      debugger_(screen_, settings_, notices_) {
  settings_.paused |= options.debugger;
}

void App::open(std::shared_ptr<Source> source, inspect::SessionHooks hooks) {
  auto transport = std::make_unique<Transport>(std::move(source), settings_, std::move(hooks));
  if (const std::size_t frame = std::exchange(settings_.first_frame, 0);
      !transport->live() && !transport->session().go_to(frame)) {
    throw Error(fmt::format("{}: there is no frame {}", transport->source().name(), frame));
  }
  transport_ = std::move(transport);
  debugger_.workspace().attach(*transport_);
  picture_revision_.reset();
  picture_ = {};
  source_fault_.reset();
  warned_of_edits_.reset();
  pacer_.rest();
}

void App::watch(const Playable& playable) {
  watched_ = playable;
  watched_version_ = version_of(playable.file);
}

void App::open_gallery(std::vector<Playable> playables) {
  gallery_.emplace(screen_, std::move(playables), settings_.gpu);
}

void App::switch_to(const Playable& playable) {
  if (!may_discard_edits() || !notices_.attempt([&] { open(playable.open()); })) return;
  watch(playable);
  settings_.paused = settings_.debugger;
}

void App::reload_if_changed() {
  if (!transport_ || !watched_ || watched_->file.empty()) return;
  const std::optional<FileVersion> version = version_of(watched_->file);
  if (!version || std::exchange(watched_version_, version) == version) return;
  if (transport_->session().unsaved()) {
    notices_.warn("The file has changed. To keep your edits, it was not reloaded.");
    return;
  }
  const std::size_t frame = transport_->session().frame_number();
  try {
    open(watched_->open());
    transport_->session().go_to(frame);
    notices_.say("Reloaded");
  } catch (const Error& error) {
    source_fault_ = error.what();
  }
}

bool App::wait_for_retrace() {
  presses_ = {};
  do {
    if (closed_) return false;
    tick();
  } while (!transport_->waits_for_source());
  return !closed_;
}

bool App::run_to_retrace() {
  const bool goes_on = transport_->run_to_retrace();
  // A short picture is no frame until the next has begun, which the player should not wait for.
  const std::shared_ptr<const Image> waiting = transport_->session().waiting_picture();
  if (waiting && !settings_.paused) show_instead(*waiting);
  return goes_on;
}

void App::show_instead(const Image& picture) {
  picture_.load(screen_, picture, Sampling::smooth);
  picture_revision_ = transport_->session().revision();
}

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

    if (!transport_ || !transport_->live()) switch_to(playable_file(event.drop.file));
  }
}

void App::take_events() {
  const bool one_at_a_time = settings_.debugger || !transport_;
  for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
    take(event);
    redraws_ = redraws_after_event;
    if (one_at_a_time && needs_a_frame(event)) break;
  }
}

/// Does the work that can fail, which must not be left half done inside an ImGui frame.
void App::prepare_frame() {
  notices_.fault = source_fault_;
  if (!has_frame()) {
    if (gallery_ && !transport_) notices_.attempt([&] { redraws_ += gallery_->prepare() ? 1 : 0; });
    return;
  }
  inspect::Session& session = transport_->session();
  if (settings_.debugger && !notices_.attempt([&] { session.report(); }))
    settings_.debugger = false;
  const inspect::Outcome& outcome = session.outcome();
  if (outcome.fault) {
    settings_.paused = true;
    if (!notices_.fault) notices_.fault = outcome.fault->what();
  }
  if (!settings_.debugger && picture_revision_ != session.revision())
    show_instead(*outcome.picture);
}

Box App::picture_box() const {
  return fit(settings_.widescreen ? 16.0F / 9 : 4.0F / 3, {{}, screen_.size()});
}

void App::draw() {
  gui_.begin_frame();
  const Playable* picked = nullptr;
  if (in_debugger()) {
    debugger_.show();
  } else if (transport_ || !gallery_) {
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    picture_.draw(list, picture_box().corner, picture_box().end());
    if (transport_ && picture_.size().x == 0)
      list.AddText({em(1), em(1)}, color::dim,
                   "No picture: the stream has made no display copy yet.");
  } else {
    picked = gallery_->show();
  }
  if (help_) show_help();
  notices_.show();
  gui_.end_frame();
  screen_.set_title(title());

  if (picked != nullptr) switch_to(*picked);
  if (debugger_.workspace().run_deferred()) redraws_ = redraws_after_event;
}

std::string App::title() {
  if (!has_frame()) return "Vaquita";
  inspect::Session& session = transport_->session();
  const Source& source = transport_->source();
  std::string place = fmt::format("frame {}", session.frame_number());
  if (const auto count = session.frame_count()) place += fmt::format(" of {}", *count);
  if (settings_.debugger && session.inspector().draw_at(session.cursor()) != nullptr)
    place +=
        fmt::format(", draw {}", session.inspector().listing().commands[session.cursor()].draw);
  return fmt::format("{}{} - {} - {} - {:.1f} ms on a {}{} - Vaquita",
                     std::filesystem::path(source.name()).filename().string(),
                     session.unsaved() ? " (edited)" : "", place,
                     settings_.paused ? "paused" : fmt::format("{:.0f} fps", pacer_.rate()),
                     session.outcome().milliseconds,
                     source.start().console == Console::wii ? "Wii" : "GameCube",
                     settings_.console_speed ? ", at its speed" : "");
}

void App::wait() {
  // However long a frame stays up, the window keeps answering.
  constexpr double longest_wait = 0.1;
  if (transport_ ? settings_.paused && !transport_->waits_for_source() : gallery_.has_value()) {
    if (redraws_ == 0) SDL_WaitEventTimeout(nullptr, static_cast<int>(longest_wait * 1000));
    pacer_.rest();
    frame_is_timed_ = false;
    return;
  }
  if (!frame_is_timed_) pacer_.show_for(transport_ ? transport_->seconds_on_screen() : 1.0 / 60);
  const double left = pacer_.seconds_left();
  if (left > 0) SDL_Delay(static_cast<Uint32>(std::min(left, longest_wait) * 1000));
  frame_is_timed_ = left > longest_wait;
  if (!frame_is_timed_ && transport_ && !transport_->waits_for_source()) advance();
}

void App::advance() {
  try {
    transport_->advance();
  } catch (const Error& error) {
    source_fault_ = error.what();
    settings_.paused = true;
  }
}

void App::tick() {
  take_events();
  reload_if_changed();
  prepare_frame();
  redraws_ = std::max(redraws_ - 1, 0);
  draw();
  wait();
}

void App::run() {
  while (!closed_) tick();
  if (notices_.fault) throw Error(*notices_.fault);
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
