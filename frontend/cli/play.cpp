#include "cli/arguments/window.hpp"
#include "viewer/course.hpp"

namespace vaquita::cli {
namespace {

class Play final : public Subcommand {
  void declare(CLI::App& app) override {
    CLI::Option* input = input_.declare(app)->required(false);
    input->description(input->get_description() + ". Without it, the gallery of ROMs opens");
    app.add_flag("--paused", viewer_.paused, "Stop on the first frame");
    app.add_flag("--no-loop", no_loop_, "Stop on the last frame");
    declare_window_options(app, viewer_);
    input_.declare_program(app);
  }

  ExitCode run() override {
    viewer_.loop = !no_loop_;
    if (input_.name().empty()) {
      if (!input_.program.settings.empty()) throw Error("--set needs the name of a ROM");
      play_gallery(viewer::playable_roms(), viewer_);
    } else {
      play(playable(input_, viewer_), viewer_);
    }
    return ExitCode::success;
  }

  Input input_;
  ViewerOptions viewer_;
  bool no_loop_ = false;
};

const Registration<Play> play_command("play", "Show a stream in a window");

}  // namespace
}  // namespace vaquita::cli
