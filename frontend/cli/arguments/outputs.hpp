// Options that name a file to be written.
//
// An output is checked as its option is read, so before any input is opened or any work is done:
// that its name fits its format, that it can be written, and that what it would replace is of its
// own kind. It is then claimed, so that the run can never also read it (base/output_guard.hpp).
#pragma once

#include "cli/arguments/options.hpp"

namespace vaquita::cli {

enum class Output : u8 {
  capture,  ///< A .dff or a .gxs.
  dff,      ///< "-" stands for standard output, as it does for `gxs`.
  gxs,
  png,
  texture,          ///< A TPL file or a picture.
  frames,           ///< A folder of frame_NNNN.png, or one .png.
  frames_or_movie,  ///< The same, or a .gif or a .y4m, for which "-" stands too.
  header,
  depfile,
  html,  ///< Its folder is made if need be, as is that of `junit`.
  junit,
  trace,
};

CLI::Option* add_output(CLI::App& app, const std::string& names, std::filesystem::path& path,
                        Output output, const std::string& help);

/// Whether an output of frames is a .gif, a .y4m or "-".
bool is_movie(const std::filesystem::path& output);
/// Whether an output of frames is one picture, and not a folder.
bool is_one_picture(const std::filesystem::path& output);
/// Throws Error, since such an output has been given a second frame.
[[noreturn]] void refuse_second_picture(const std::filesystem::path& output);

}  // namespace vaquita::cli
