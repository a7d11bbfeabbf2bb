#include "viewer/transport/lesson.hpp"

#include <utility>

#include "analysis/inspect/frame_store.hpp"

namespace vaquita::viewer {

const Controls& Lesson::shown() const {
  const std::size_t frame = session_.frame_number();
  const auto earlier = earlier_.find(frame);
  const bool is_newest = frame + 1 == session_.frames_made();
  const bool is_current =
      earlier != earlier_.end() && earlier->second.revision() == controls_.revision();
  return is_current && !is_newest ? earlier->second : controls_;
}

bool Lesson::has_content() const {
  const Explanation& explanation = controls_.explanation();
  return !controls_.all().empty() || !controls_.formulas().empty() || !explanation.idea.empty() ||
         !explanation.to_try.empty() || !explanation.unit.empty();
}

void Lesson::remember_frame() {
  using inspect::FrameStore;
  const std::size_t newest = session_.frames_made() - 1;
  earlier_.erase(earlier_.upper_bound(newest), earlier_.end());
  earlier_.try_emplace(newest, controls_);
  if (earlier_.size() > FrameStore::frames_per_snapshot * FrameStore::max_snapshots)
    earlier_.erase(earlier_.begin());
}

bool Lesson::refresh(bool paused) {
  if (std::exchange(seen_revision_, controls_.revision()) != controls_.revision()) {
    // If its picture is short, the program has already drawn one frame more.
    first_fresh_frame_ = session_.frames_made() + 1;
  }
  const std::size_t frame = session_.frame_number();
  const bool stays = paused || frame + 1 < session_.frames_made();
  const bool stale = frame < first_fresh_frame_ && stays && !locked();
  const bool redraws = std::exchange(must_redraw_, false) || stale;
  if (redraws) {
    first_fresh_frame_ = 0;
    earlier_.clear();
    controls_.set_input({}, {});
    session_.redraw();
  }
  remember_frame();
  return redraws;
}

}  // namespace vaquita::viewer
