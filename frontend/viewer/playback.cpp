#include "viewer/playback.hpp"

#include <fmt/format.h>

#include <cmath>

namespace vaquita::viewer {

void Feed::push(Frame frame) {
  waiting_.push_back(std::move(frame));
  ++pushed_;
}

std::optional<Frame> Feed::next() {
  if (waiting_.empty()) return {};
  Frame frame = std::move(waiting_.front());
  waiting_.pop_front();
  return frame;
}

Playback::Playback(std::shared_ptr<Source> source, ViewerOptions& settings)
    : source_(std::move(source)),
      feed_(dynamic_cast<const Feed*>(source_.get())),
      settings_(settings),
      session_(*source_, settings.gpu) {}

void Playback::arrive() {
  if (settings_.debugger && session_.break_from(0)) settings_.paused = true;
}

void Playback::advance() {
  const std::size_t next = session_.frame_number() + 1;
  if (live() && next == feed_->pushed()) {
    starved_ = true;
  } else if (session_.go_to(next)) {
    arrive();
  } else if (settings_.loop) {
    session_.restart();
    arrive();
  } else {
    settings_.paused = true;
  }
}

void Playback::catch_up() {
  starved_ = false;
  session_.go_to(feed_->pushed() - 1);
  arrive();
}

void Playback::step(inspect::Direction direction) {
  settings_.paused = true;
  if (direction == inspect::Direction::forwards) {
    advance();
  } else {
    session_.go_to(session_.frame_number() - 1);
  }
}

void Playback::toggle_pause() {
  if (settings_.paused && settings_.debugger && session_.break_from(session_.cursor() + 1)) return;
  settings_.paused = !settings_.paused;
  starved_ = false;
}

double Playback::seconds_on_screen() {
  const inspect::Outcome& outcome = session_.outcome();
  const double rate = retrace_rate(outcome.picture);
  const double retraces =
      settings_.console_speed ? std::ceil(outcome.milliseconds / 1000 * rate) : 1;
  return std::max(retraces, 1.0) / rate;
}

std::filesystem::path Playback::fresh_path(const std::string& suffix,
                                           const std::string& extension) const {
  const std::string stem = std::filesystem::path(source_->name()).stem().string() + suffix;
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
  return lines > most_ntsc_lines || field ? 50 : 60;
}

}  // namespace vaquita::viewer
