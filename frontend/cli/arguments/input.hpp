// The options that subcommands share.
#pragma once

#include <vaquita/gpu/gpu.hpp>
#include <vaquita/stream/source.hpp>

#include "cli/arguments/program_flags.hpp"
#include "cli/arguments/subcommand.hpp"
#include "stream/frame_range.hpp"

namespace vaquita::cli {

/// A file, or standard input for "-".
InputFile open_argument(const std::string& name);
/// All its bytes.
SharedBytes read_argument(const std::string& name);
/// What messages call it.
std::string describe_argument(const std::string& name);
/// A file of the same name comes first.
bool names_rom(const std::string& name);
/// An executable, a .gxtest, .dff or .gxs file, a model, "-" for standard input, or the name of a
/// ROM.
std::unique_ptr<Source> open_input(const std::string& name, const ProgramFlags& program = {});
/// The same for a file that is open.
std::unique_ptr<Source> open_input(InputFile file, const ProgramFlags& program);

/// INPUT, with --raw, --memory and --console.
class Input {
 public:
  /// Returns the INPUT argument, which starts as required. A subcommand with a use of its own for
  /// --console says what it is, and gets that option without --raw too.
  CLI::Option* declare(CLI::App& app, const std::string& console_help = {});
  /// Call it after all else has been declared.
  void declare_program(CLI::App& app);
  std::optional<Console> console() const { return program.console; }
  const std::string& name() const { return name_; }
  bool is_raw() const { return raw_; }
  std::unique_ptr<Source> open() const;

  ProgramFlags program;

 private:
  struct Placement {
    std::string file;
    u32 address = 0;
  };

  std::unique_ptr<Source> open_with_defaults() const;

  std::string name_;
  bool raw_ = false;
  bool console_needs_raw_ = true;
  std::vector<Placement> placements_;
};

/// --threads and --simd.
void declare_gpu_options(CLI::App& app, GpuOptions& gpu);
/// --frames.
void declare_frames(CLI::App& app, FrameRange& frames);
/// Gives an open range an end if the source has none: a ROM would draw for ever.
FrameRange bounded(FrameRange frames, const Source& source, std::size_t length = 1);
/// About how many frames must be played to reach the end of the range, for a progress bar.
std::optional<std::size_t> expected_frames(FrameRange frames, const Source& source);

}  // namespace vaquita::cli
