#include "cli/arguments/window.hpp"

namespace vaquita::cli {
namespace {

class Debug final : public Subcommand {
  void declare(CLI::App& app) override {
    input_.declare(app);
    declare_window_options(app, viewer_);
    input_.declare_program(app);
  }

  ExitCode run() override {
    play(playable(input_, viewer_), viewer_);
    return ExitCode::success;
  }

  Input input_;
  ViewerOptions viewer_{.debugger = true};
};

const Registration<Debug> debug_command("debug", "Open a stream in the frame debugger");

}  // namespace
}  // namespace vaquita::cli
