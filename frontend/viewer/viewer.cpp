#include <vaquita/viewer.hpp>

#include <vaquita/base/files.hpp>
#include <vaquita/stream/input.hpp>

#include "viewer/app.hpp"

namespace vaquita {

bool has_display() {
  try {
    const viewer::Video video;
    return true;
  } catch (const Error&) {
    return false;
  }
}

void play(Source& source, const ViewerOptions& options) {
  viewer::App app(options, viewer::player_size);
  source.rewind();
  app.open({std::shared_ptr<void>(), &source});
  app.run();
}

Playable playable_file(const std::filesystem::path& file) {
  const auto open = [file] {
    const SharedBytes mapped = read_file(file);
    return open_stream(SharedBytes({mapped.span().begin(), mapped.span().end()}), file);
  };
  return {open, file};
}

void play(const Playable& playable, const ViewerOptions& options) {
  std::unique_ptr<Source> source = playable.open();
  viewer::App app(options, viewer::player_size);
  app.watch(playable);
  app.open(std::move(source));
  app.run();
}

void play_gallery(const std::vector<Playable>& playables, const ViewerOptions& options) {
  viewer::App app(options, viewer::wide_size);
  app.open_gallery(playables);
  app.run();
}

class viewer::Live {
 public:
  Live(std::string name, const StartState& start, const ViewerOptions& options)
      : feed(std::make_shared<Feed>(std::move(name), start)), app(options, player_size) {
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
  }
  Live(const Live&) = delete;
  Live& operator=(const Live&) = delete;
  ~Live() { SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER); }

  std::shared_ptr<Feed> feed;
  App app;
};

LiveWindow::LiveWindow(std::string name, const StartState& start, const ViewerOptions& options)
    : live_(std::make_unique<viewer::Live>(std::move(name), start, options)) {}

LiveWindow::~LiveWindow() = default;

bool LiveWindow::present(Frame frame, const Image* picture) {
  viewer::App& app = live_->app;
  if (app.closed()) return false;
  live_->feed->push(std::move(frame));
  if (app.playback() == nullptr) app.open(live_->feed);
  app.catch_up(picture);
  return wait_for_retrace();
}

bool LiveWindow::wait_for_retrace() {
  viewer::App& app = live_->app;
  app.forget_presses();
  viewer::Playback* playback = app.playback();
  do {
    if (app.closed()) return false;
    app.tick();
  } while (playback != nullptr && !playback->starved());
  return !app.closed();
}

std::optional<LiveWindow::Pointer> LiveWindow::pointer() const { return live_->app.pointer(); }

bool LiveWindow::key_down(int scancode) const { return live_->app.key_down(scancode); }

}  // namespace vaquita
