// LiveWindow: the window for a program that keeps the main loop, and hands over commands.
#include "viewer/app.hpp"
#include "viewer/controllers.hpp"

namespace vaquita {
namespace viewer {

/// The frames that the program has presented, as they come.
class PresentedFrames final : public Source {
 public:
  PresentedFrames(std::string name, StartState start)
      : name_(std::move(name)), start_(std::move(start)) {}

  std::optional<Frame> waiting;

  std::string name() const override { return name_; }
  const StartState& start() const override { return start_; }
  std::optional<std::size_t> frame_count() const override { return {}; }
  std::optional<Frame> next() override { return std::exchange(waiting, {}); }
  void rewind() override {}
  bool is_live() const override { return true; }

 private:
  std::string name_;
  StartState start_;
};

class LiveState {
 public:
  LiveState(std::string name, const StartState& start, const ViewerOptions& options)
      : frames(std::move(name), start), app(options, player_size) {
    app.takes_dropped_files = false;
    app.open(borrow(frames));
  }

  PresentedFrames frames;
  App app;
  GameControllers controllers;
};

}  // namespace viewer

LiveWindow::LiveWindow(std::string name, const StartState& start, const ViewerOptions& options)
    : live_(std::make_unique<viewer::LiveState>(std::move(name), start, options)) {}

LiveWindow::~LiveWindow() = default;

bool LiveWindow::present(Frame frame, const Image* picture) {
  viewer::App& app = live_->app;
  if (app.closed()) return false;
  live_->frames.waiting = std::move(frame);
  app.run_to_retrace();
  if (picture != nullptr) app.show_instead(*picture);
  return wait_for_retrace();
}

bool LiveWindow::wait_for_retrace() { return live_->app.wait_for_retrace(); }

std::optional<LiveWindow::Pointer> LiveWindow::pointer() const { return live_->app.pointer(); }

bool LiveWindow::key_down(int scancode) const { return live_->app.key_down(scancode); }

}  // namespace vaquita
