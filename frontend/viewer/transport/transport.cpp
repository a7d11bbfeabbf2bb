#include "viewer/transport/transport.hpp"

#include <fmt/format.h>

#include <chrono>
#include <cmath>
#include <utility>

#include "stream/live/live_source.hpp"

namespace vaquita::viewer {
namespace {

/// While frames fly by, nobody can tell whether the time in the title is the very frame's.
inspect::Timed timing_for(const ViewerOptions& settings) {
  return settings.debugger || settings.console_speed || settings.paused
             ? inspect::Timed::every_frame
             : inspect::Timed::now_and_then;
}

}  // namespace

Transport::Transport(const std::shared_ptr<Source>& source, ViewerOptions& settings,
                     inspect::SessionHooks hooks)
    : settings_(settings), session_(source, settings.gpu, std::move(hooks), timing_for(settings)) {
  if (Controls* const controls = controls_of(*source)) lesson_.emplace(*controls, session_);
}

void Transport::follow_settings() { session_.set_timed(timing_for(settings_)); }

void Transport::pause_at_breakpoint() {
  if (settings_.debugger && session_.break_from(0)) settings_.paused = true;
}

void Transport::advance() {
  const std::size_t next = session_.frame_number() + 1;
  if (live() && next >= session_.frames_made()) {
    waits_for_source_ = true;
  } else if (session_.go_to(next)) {
    pause_at_breakpoint();
  } else if (settings_.loop) {
    session_.restart();
    pause_at_breakpoint();
  } else {
    settings_.paused = true;
  }
}

bool Transport::run_to_retrace() {
  const std::size_t before = session_.frames_made();
  const bool goes_on = session_.run_to_retrace();
  if (session_.frames_made() > before) {
    waits_for_source_ = false;
    pause_at_breakpoint();
  }
  return goes_on;
}

void Transport::step(inspect::Direction direction) {
  settings_.paused = true;
  stop_seeking();
  if (direction == inspect::Direction::forwards) {
    advance();
  } else {
    // Otherwise a program that was in mid-frame would run on, and the window would follow it.
    waits_for_source_ = false;
    session_.go_to(session_.frame_number() - 1);
  }
}

void Transport::seek(std::size_t frame) {
  settings_.paused = true;
  waits_for_source_ = false;
  seeks_to_ =
      live() ? std::clamp(frame, session_.earliest_frame(), session_.frames_made() - 1) : frame;
}

void Transport::continue_seeking() {
  using Clock = std::chrono::steady_clock;
  const Clock::time_point deadline = Clock::now() + std::chrono::milliseconds(250);
  // It is put back only if all goes well, so that a frame at fault ends the search.
  const std::optional<std::size_t> target = std::exchange(seeks_to_, std::nullopt);
  if (!target) return;
  if (*target < session_.earliest_frame()) session_.restart();
  while (*target >= session_.frames_made()) {
    if (!session_.go_to(session_.frames_made())) break;
    if (Clock::now() > deadline) {
      seeks_to_ = target;
      return;
    }
  }
  session_.go_to(std::min(*target, session_.frames_made() - 1));
}

void Transport::toggle_pause() {
  stop_seeking();
  if (settings_.paused && settings_.debugger && session_.break_from(session_.cursor() + 1)) return;
  settings_.paused = !settings_.paused;
  waits_for_source_ = false;
}

double Transport::seconds_on_screen() {
  if (!has_frame()) return 1 / ntsc_rate;
  const inspect::Outcome& outcome = session_.outcome();
  const double rate = retrace_rate(*outcome.picture);
  const auto* program = dynamic_cast<const LiveSource*>(&source());
  const double retraces =
      settings_.console_speed && !(program != nullptr && program->keeps_console_time())
          ? std::ceil(outcome.milliseconds / 1000 * rate)
          : 1;
  return std::max(retraces, 1.0) / rate;
}

std::filesystem::path Transport::fresh_path(const std::string& suffix,
                                            const std::string& extension) const {
  const std::string stem = std::filesystem::path(source().name()).stem().string() + suffix;
  std::filesystem::path path = stem + extension;
  std::error_code error;
  for (int number = 2; exists(path, error); ++number)
    path = fmt::format("{}-{}{}", stem, number, extension);
  return path;
}

double retrace_rate(const Image& picture) {
  constexpr int most_ntsc_lines = 486;
  constexpr int fewest_pal_field_lines = 262;
  constexpr int most_pal_field_lines = 288;
  const int lines = picture.height;
  const bool field = lines >= fewest_pal_field_lines && lines <= most_pal_field_lines;
  return lines > most_ntsc_lines || field ? pal_rate : ntsc_rate;
}

}  // namespace vaquita::viewer
