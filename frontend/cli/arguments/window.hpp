// What the subcommands that open a window share.
#pragma once

#include <vaquita/base/files.hpp>
#include <vaquita/stream/dff.hpp>
#include <vaquita/viewer.hpp>

#include "cli/arguments/input.hpp"

namespace vaquita::cli {

inline void declare_window_options(CLI::App& app, ViewerOptions& viewer) {
  const auto take_scale = [&viewer](const std::string& text) {
    parse_value(text, viewer.scale);
    if (viewer.scale < 0.5 || viewer.scale > 4) throw Error("expected a scale from 0.5 to 4");
  };
  add_value(app, "--frame", viewer.first_frame, "Start at this frame, counted from 0");
  app.add_flag("--widescreen", viewer.widescreen, "Show the picture at 16:9, not 4:3");
  app.add_flag("--console-speed", viewer.console_speed, "Play no faster than a console could draw");
  add_callback(app, "--scale", take_scale, "Enlarge the text and panels (default: by the screen)")
      ->type_name("N");
  declare_gpu_options(app, viewer.gpu);
}

/// A file is opened again whenever it changes. A pipe can be read only once.
inline Playable playable(Input& input, const ViewerOptions& viewer) {
  input.program.widescreen = viewer.widescreen;
  input.program.console_speed = viewer.console_speed;
  input.program.in_window = input.program.owns_standard_output = input.program.prints_hazards =
      true;
  std::error_code error;
  const bool is_file = input.name() != "-" && std::filesystem::is_regular_file(input.name(), error);
  if (is_file) {
    const SharedBytes bytes = InputFile(input.name()).head();
    if (is_dff(bytes) && input.program.settings.empty()) {
      input.program.refuse_for(input.name());
      return playable_file(input.name());
    }
  }
  return {[&input] { return input.open(); }, is_file ? input.name() : ""};
}

}  // namespace vaquita::cli
