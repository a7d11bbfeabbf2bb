// The part of App that a web page drives. The browser calls it at each refresh of the display.
#include "viewer/app.hpp"

namespace vaquita::viewer {

bool App::take_turn() {
  if (screen_.follow_page()) redraws_ = redraws_after_event;
  if (frame_is_timed_ ? next_frame_is_due() : !rests()) {
    if (frame_is_timed_) advance();
    // A page cannot close as a window does, so the program's last frames stay to be looked at.
    if (!run_live_source()) {
      source_fault_ = transport_->source().name() + " has ended.";
      settings_.paused = true;
    }
  } else if (redraws_ == 0 && !SDL_HasEvents(SDL_QUIT, SDL_CONTROLLERDEVICEREMAPPED) &&
             seconds_now() - drawn_at_ < longest_wait) {
    return false;
  }
  refresh();
  return true;
}

App::Place App::place() const {
  if (!transport_ || !in_course_) return {.is_file = transport_ != nullptr};
  return {gallery_->neighbour(0)->name, changed_settings(lesson()->controls())};
}

bool App::visit(const Place& place) {
  if (!may_discard_edits()) return false;
  return_to_gallery();
  settings_.debugger = false;
  redraws_ = redraws_after_event;
  if (place.lesson.empty()) return true;
  const Playable* const playable = gallery_->find(place.lesson);
  if (playable == nullptr) {
    notices_.warn(fmt::format("There is no lesson named '{}'.", place.lesson));
  } else if (switch_to(*playable, place.settings)) {
    // Whoever follows a link has not seen the gallery's hint.
    notices_.say("F1 lists the keys. Escape shows all the lessons.");
  } else {
    switch_to(*playable);
  }
  return true;
}

bool App::open_file(const std::filesystem::path& file) {
  redraws_ = redraws_after_event;
  try {
    // It is a copy, so there is no use in watching it.
    if (!switch_to({playable_file(file).open})) return false;
  } catch (const std::bad_alloc&) {
    notices_.warn(file.string() + ": it needs more memory than a page can have");
    return false;
  }
  notices_.say("F1 lists the keys. The browser's Back button returns to the lessons.");
  return true;
}

}  // namespace vaquita::viewer
