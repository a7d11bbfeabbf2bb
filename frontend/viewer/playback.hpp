// What is playing, and how: everything about the player that needs no window.
#pragma once

#include <deque>
#include <vaquita/analysis/inspect/session.hpp>
#include <vaquita/viewer.hpp>

namespace vaquita::viewer {

/// The frames of a program that owns the main loop, as they come.
class Feed final : public Source {
 public:
  Feed(std::string name, StartState start) : name_(std::move(name)), start_(std::move(start)) {}

  void push(Frame frame);
  std::size_t pushed() const { return pushed_; }

  std::string name() const override { return name_; }
  const StartState& start() const override { return start_; }
  std::optional<std::size_t> frame_count() const override { return {}; }
  std::optional<Frame> next() override;
  void rewind() override { throw Error("a running program cannot be rewound"); }

 private:
  std::string name_;
  StartState start_;
  std::deque<Frame> waiting_;
  std::size_t pushed_ = 0;
};

class Playback {
 public:
  /// `settings` is shared with the window, which changes it as keys are pressed.
  Playback(std::shared_ptr<Source> source, ViewerOptions& settings);

  const Source& source() const { return *source_; }
  inspect::Session& session() { return session_; }
  const inspect::Session& session() const { return session_; }
  bool live() const { return feed_ != nullptr; }

  /// Moves to the next frame; at the end, loops or pauses.
  void advance();
  void step(inspect::Direction direction);
  /// Playing stops at the next breakpoint, which may be in this very frame.
  void toggle_pause();
  /// Whether a running program must make another frame before playback can go on.
  bool starved() const { return starved_; }
  /// Moves to the frame that the program has just pushed.
  void catch_up();

  /// How long the frame stays up: one retrace or, at console speed, as many as it would take.
  double seconds_on_screen();
  /// A name for a new file in the current folder: the source's, `suffix`, and a number if need be.
  std::filesystem::path fresh_path(const std::string& suffix, const std::string& extension) const;

 private:
  void arrive();

  std::shared_ptr<Source> source_;
  const Feed* feed_;
  ViewerOptions& settings_;
  inspect::Session session_;
  bool starved_ = false;
};

/// 50 for the picture heights of PAL, whole or by fields, and otherwise 60.
double retrace_rate(const Image& picture);

}  // namespace vaquita::viewer
