#include "cli/support/window.hpp"

namespace vaquita::cli {
namespace {

class Debug final : public Subcommand {
  void declare(Options& options) override {
    input_.declare(options);
    declare_window_options(options, viewer_);
  }

  ExitCode run() override {
    play(playable(input_), viewer_);
    return ExitCode::success;
  }

  Input input_;
  ViewerOptions viewer_{.debugger = true};
};

const Registration<Debug> debug_command("debug", "Open a stream in the frame debugger");

}  // namespace
}  // namespace vaquita::cli
