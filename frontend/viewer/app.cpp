#include "viewer/app.hpp"

#include <utility>
#include "viewer/controllers.hpp"

namespace vaquita::viewer {
App::App(const ViewerOptions& options, Point size, Page* page)
    : settings_(options),
      screen_(options.debugger || options.widescreen ? wide_size : size,
              static_cast<float>(options.scale), page),
      gui_(screen_),
      notices_(page),
      debugger_(screen_, settings_, notices_) {
  settings_.paused |= options.debugger;
}

void App::open(const std::shared_ptr<Source>& source, inspect::SessionHooks hooks) {
  auto* const live_source = dynamic_cast<LiveSource*>(source.get());
  auto transport = std::make_unique<Transport>(source, settings_, std::move(hooks));
  if (const std::size_t frame = std::exchange(settings_.first_frame, 0);
      !transport->live() && !transport->session().go_to(frame)) {
    throw Error(fmt::format("{}: there is no frame {}", transport->source().name(), frame));
  }
  transport_ = std::move(transport);
  live_source_ = live_source;
  source_error_ = nullptr;
  debugger_.workspace().attach(*transport_);
  picture_revision_.reset();
  picture_ = {};
  source_fault_.reset();
  warned_of_edits_.reset();
  lesson_panel_ = {};
  if (shows_lesson()) screen_.make_room(wide_size);
  pacer_.rest();
  frame_is_timed_ = false;
}

void App::watch(const Playable& playable) {
  watched_ = playable;
  file_watch_ = FileWatch(playable.file);
}

void App::open_gallery(std::vector<Playable> playables) {
  gallery_.emplace(screen_, std::move(playables), settings_.gpu);
}

bool App::switch_to(const Playable& playable, const std::vector<std::string>& settings) {
  const auto open_with_settings = [&] {
    const std::shared_ptr<Source> source = playable.open();
    set_controls(*source, settings);
    open(source);
  };
  if (!may_discard_edits() || !notices_.attempt(open_with_settings)) return false;
  watch(playable);
  in_course_ = gallery_ && gallery_->select(playable);
  settings_.paused = settings_.debugger;
  return true;
}

void App::reload_if_changed() {
  if (!transport_ || !file_watch_.has_changed()) return;
  if (transport_->session().unsaved()) {
    notices_.warn("The file has changed. To keep your edits, it was not reloaded.");
    return;
  }
  const std::size_t frame = transport_->session().frame_number();
  try {
    open(watched_.open());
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
  // A short picture becomes a frame only at the next display copy. Showing it at once saves the
  // person at the controls a frame of lag.
  const std::shared_ptr<const Image> waiting = transport_->session().waiting_picture();
  if (waiting && !settings_.paused) show_instead(*waiting);
  return goes_on;
}

void App::show_instead(const Image& picture) {
  picture_.load(screen_, picture, Sampling::smooth);
  picture_revision_ = transport_->session().revision();
}

/// Does the work that can fail, which must not be left half done inside an ImGui frame.
void App::prepare_frame() {
  if (transport_) transport_->follow_settings();
  refresh_lesson();
  notices_.fault = source_fault_;
  if (!has_frame()) {
    if (gallery_ && !transport_)
      notices_.attempt([&] {
        if (gallery_->prepare()) redraws_ = redraws_after_event;
      });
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
    if (lesson() != nullptr) picked = show_lesson();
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

bool App::rests() const {
  return transport_ ? settings_.paused && !transport_->waits_for_source() : gallery_.has_value();
}

void App::wait() {
  if (!rests()) {
    SDL_Delay(static_cast<Uint32>(std::clamp(pacer_.seconds_left(), 0.0, longest_wait) * 1000));
  } else if (redraws_ == 0) {
    SDL_WaitEventTimeout(nullptr, static_cast<int>(longest_wait * 1000));
  }
}

bool App::next_frame_is_due() const {
  // Neither a sleep nor the refresh of a display comes just on time.
  constexpr double leeway = 0.004;
  return frame_is_timed_ && pacer_.seconds_left() < leeway;
}

void App::advance() {
  frame_is_timed_ = false;
  if (!transport_ || transport_->waits_for_source()) return;
  try {
    give_input();
    transport_->advance();
  } catch (const Error& error) {
    source_fault_ = error.what();
    settings_.paused = true;
  }
}

void App::refresh() {
  take_events();
  reload_if_changed();
  prepare_frame();
  redraws_ = std::max(redraws_ - 1, 0);
  draw();
  drawn_at_ = seconds_now();
  if (rests()) {
    pacer_.rest();
  } else if (!frame_is_timed_) {
    pacer_.show_for(transport_ ? transport_->seconds_on_screen() : 1 / ntsc_rate);
  }
  frame_is_timed_ = !rests();
}

void App::tick() {
  refresh();
  wait();
  if (next_frame_is_due()) advance();
}

bool App::run_live_source() {
  if (live_source_ == nullptr || !transport_ || !transport_->waits_for_source() || source_fault_)
    return true;
  try {
    live_source_->set_controllers(read_controllers(*this));
    presses_ = {};
    return run_to_retrace();
  } catch (const Error& error) {
    // Its frames so far can still be looked at.
    source_fault_ = error.what();
    source_error_ = std::current_exception();
    settings_.paused = true;
    return true;
  }
}

void App::run() {
  const GameControllers controllers;
  while (!closed_) {
    if (!run_live_source()) return;
    tick();
  }
  if (source_fault_ && source_error_) std::rethrow_exception(source_error_);
  if (notices_.fault) throw Error(*notices_.fault);
}

}  // namespace vaquita::viewer
