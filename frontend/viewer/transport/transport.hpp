// Play, pause, step and loop: everything about the window's player that needs no window.
#pragma once

#include <deque>
#include <vaquita/analysis/inspect/session.hpp>
#include <vaquita/viewer.hpp>

#include "viewer/transport/lesson.hpp"

namespace vaquita::viewer {

// Retraces in a second.
inline constexpr double ntsc_rate = 60;
inline constexpr double pal_rate = 50;

class Transport {
 public:
  /// `settings` is shared with the window, which changes it as keys are pressed.
  Transport(const std::shared_ptr<Source>& source, ViewerOptions& settings,
            inspect::SessionHooks hooks = {});

  const Source& source() const { return session_.source(); }
  inspect::Session& session() { return session_; }
  const inspect::Session& session() const { return session_; }
  /// Null unless the source is a program that can have controls.
  Lesson* lesson() { return lesson_ ? &*lesson_ : nullptr; }
  bool live() const { return source().is_live(); }
  /// False only for a live source that has yet to make one.
  bool has_frame() const { return session_.frames_made() > 0; }

  /// Call it before a frame is shown. It has every frame timed only if the settings need that.
  void follow_settings();
  /// Moves to the next frame; at the end, loops or pauses.
  void advance();
  void step(inspect::Direction direction);
  /// Pauses, and sets out for a frame, or for the nearest that there is. All the frames on the way
  /// must be drawn, so continue_seeking does that a few at a time, and the window keeps answering.
  void seek(std::size_t frame);
  void continue_seeking();
  void stop_seeking() { seeks_to_.reset(); }
  std::optional<std::size_t> seeks_to() const { return seeks_to_; }
  /// Playing stops at the next breakpoint, which may be in this very frame.
  void toggle_pause();
  /// Whether a live source must run on before there is a next frame.
  bool waits_for_source() const { return waits_for_source_ || !has_frame(); }
  /// Lets it run for one retrace, and moves to its newest frame. False once it has ended.
  bool run_to_retrace();

  /// How long the frame stays up: one retrace or, at console speed, as many as it would take.
  double seconds_on_screen();
  /// A name for a new file in the current folder: the source's, `suffix`, and a number if need be.
  std::filesystem::path fresh_path(const std::string& suffix, const std::string& extension) const;

 private:
  void pause_at_breakpoint();

  ViewerOptions& settings_;
  inspect::Session session_;
  std::optional<Lesson> lesson_;
  bool waits_for_source_ = false;
  std::optional<std::size_t> seeks_to_;
};

/// 50 for the picture heights of PAL, whole or by fields, and otherwise 60.
double retrace_rate(const Image& picture);

}  // namespace vaquita::viewer
