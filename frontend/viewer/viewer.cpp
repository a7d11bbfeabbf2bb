#include <vaquita/viewer.hpp>

#include <vaquita/api/model.hpp>

#include "console/program.hpp"
#include "stream/files/opening.hpp"
#include "viewer/app.hpp"

namespace vaquita {

bool has_display() {
  try {
    const viewer::SdlVideo video;
    return true;
  } catch (const Error&) {
    return false;
  }
}

void play(Source& source, const ViewerOptions& options) {
  viewer::App app(options, viewer::player_size);
  app.open(borrow(source));
  app.run();
}

Playable playable_file(const std::filesystem::path& file) {
  const auto open = [file]() -> std::unique_ptr<Source> {
    if (is_model_file(file)) return open_model(file);
    InputFile input(file);
    if (console::is_executable(input))
      return std::make_unique<console::Program>(input.whole(), file);
    return open_stream(std::move(input));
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

}  // namespace vaquita
