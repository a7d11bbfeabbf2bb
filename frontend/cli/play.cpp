#include <vaquita/roms.hpp>

#include "cli/support/window.hpp"

namespace vaquita::cli {
namespace {

class Play final : public Subcommand {
  void declare(Options& options) override {
    Option& input = input_.declare(options).required(false);
    input.help += ". Without it, the gallery of ROMs opens";
    options.add("--paused", viewer_.paused, "Stop on the first frame");
    options.add("--no-loop", no_loop_, "Stop on the last frame");
    declare_window_options(options, viewer_);
  }

  ExitCode run() override {
    viewer_.loop = !no_loop_;
    if (input_.name().empty()) {
      play_gallery(playable_roms(), viewer_);
    } else {
      play(playable(input_), viewer_);
    }
    return ExitCode::success;
  }

  static std::vector<Playable> playable_roms() {
    std::vector<Playable> playables;
    for (const RomInfo& rom : list_roms()) {
      playables.push_back({.open = [rom] { return open_rom(rom.name); },
                           .name = std::string(rom.name),
                           .summary = std::string(rom.summary)});
    }
    return playables;
  }

  Input input_;
  ViewerOptions viewer_;
  bool no_loop_ = false;
};

const Registration<Play> play_command("play", "Show a stream in a window");

}  // namespace
}  // namespace vaquita::cli
