// The options of a homebrew program. `vaquita run` declares the same ones, and passes them on.
#pragma once

#include "cli/support/subcommand.hpp"

namespace vaquita::homebrew {

enum class Television : u8 { ntsc, progressive, pal };

struct RunOptions {
  bool headless = false;
  cli::FrameRange frames;
  std::filesystem::path output;
  std::filesystem::path record;
  std::filesystem::path input;
  Television television{};
  bool widescreen = false;
  bool debugger = false;
  bool strict = false;
  u8 threads = 0;
  std::string simd;

  void declare(cli::Options& options) {
    options.add("--headless", headless, "Open no window, and run as fast as possible");
    options.add("--frames", frames, "Save these frames, counted from 0, then end the program");
    options.add("-o,--output", output, "Write frame_NNNN.png into this folder").value_name("DIR");
    options.add("--record", record, "Write the frames as a capture").value_name("FILE.dff");
    options.add("--input", input, "Take the controller's input from a script").value_name("FILE");
    options.add("--video", television, "What VIDEO_GetPreferredMode gives (default: ntsc)");
    options.add("--widescreen", widescreen, "Report a 16:9 television");
    options.add("--debug", debugger, "Open the debugger on the first frame");
    options.add("--strict", strict, "End with exit code 1 at the first hazard");
    options.add("--threads", threads, "How many threads draw (default: one for each core)");
    options.add("--simd", simd, "The SIMD target (default: the best)").value_name("NAME");
  }
};

}  // namespace vaquita::homebrew
