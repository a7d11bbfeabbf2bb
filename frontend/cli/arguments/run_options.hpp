// The options of a homebrew program. `vaquita run` declares the same ones, and passes them on.
#pragma once

#include "cli/arguments/outputs.hpp"
#include "stream/live/television.hpp"

namespace vaquita::cli {

struct RunOptions {
  bool headless = false;
  FrameRange frames;
  std::filesystem::path output;
  std::filesystem::path record;
  std::filesystem::path screen_log;  ///< Only `vaquita test` gives this, to a source build.
  std::filesystem::path input;
  Television television{};
  bool widescreen = false;
  bool debugger = false;
  bool strict = false;
  u8 threads = 0;
  std::string simd;

  void declare(CLI::App& app) {
    app.add_flag("--headless", headless, "Open no window, and run as fast as possible");
    add_value(app, "--frames", frames, "Save these frames, counted from 0, then end the program");
    add_output(app, "-o,--output", output, Output::frames,
               "Write frame_NNNN.png into this folder, or one frame as a .png");
    add_output(app, "--record", record, Output::capture, "Write the frames as a .dff or a .gxs");
    add_value(app, "--input", input, "Take the controller's input from a script")
        ->type_name("FILE");
    add_value(app, "--video", television, "The television (default: ntsc)");
    app.add_flag("--widescreen", widescreen, "Report a 16:9 television");
    app.add_flag("--debug", debugger, "Open the debugger on the first frame");
    app.add_flag("--strict", strict, "End with exit code 1 at the first hazard");
    add_value(app, "--threads", threads, "How many threads draw (default: one for each core)");
    add_value(app, "--simd", simd, "The SIMD target (default: the best)")->type_name("NAME");
  }
};

}  // namespace vaquita::cli
