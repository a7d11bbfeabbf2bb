#include <fmt/format.h>

#include <vaquita/api/controls.hpp>
#include <vaquita/roms.hpp>
#include <vaquita/stream/dff.hpp>

#include "cli/arguments/input.hpp"
#include "cli/running/play_program.hpp"

namespace vaquita::cli {
namespace {

/// A recording is held in memory until it is whole.
constexpr std::size_t most_recorded_frames = 3600;
/// ROMs animate by a float, which counts exactly up to here.
constexpr std::size_t last_rom_frame = std::size_t{1} << 24;

class Record final : public Subcommand {
  void declare(CLI::App& app) override {
    add_value(app, "PROGRAM", name_,
              "A .dol or .elf file, or one of the names that `vaquita roms` lists")
        ->required();
    add_value(app, "-o,--output", output_, "The capture to write")
        ->type_name("FILE.dff")
        ->required();
    declare_frames(app, frames_);
    static constexpr std::array<std::string_view, 2> depths{"16", "24"};
    const auto take_depth = [this](const std::string& text) {
      rom_options_.depth24 = parse_choice(text, depths) == 1;
    };
    add_callback(app, "--depth", take_depth, "Bits of depth (default 16); Dolphin draws only 24")
        ->type_name(list_choices(depths));
    program_.declare(app);
    program_.declare_arguments(app);
  }

  ExitCode run() override {
    if (frames_.last == FrameRange::open_end) frames_.last = frames_.first;
    if (frames_.last - frames_.first >= most_recorded_frames)
      throw Error(fmt::format("--frames: a recording has at most {} frames", most_recorded_frames));
    std::error_code absent;
    std::filesystem::is_regular_file(name_, absent) && !is_rom(name_) ? record_executable()
                                                                      : record_rom();
    return ExitCode::success;
  }

  void record_rom() {
    if (frames_.first > last_rom_frame)
      throw Error(fmt::format("--frames: a recording starts by frame {}", last_rom_frame));
    rom_options_.first_frame = static_cast<int>(frames_.first);
    const std::unique_ptr<Source> rom = open_rom(name_, rom_options_);
    program_.refuse_for(name_);
    set_controls(*rom, program_.settings);
    save(collect(*rom, frames_.last - frames_.first + 1), output_);
  }

  void record_executable() {
    refuse_overwriting(name_, output_);
    program_.recorded = true;
    const std::unique_ptr<console::Program> program = program_.open(read_argument(name_), name_);
    set_controls(*program, program_.settings);
    RunOptions options;
    options.headless = true;
    options.frames = frames_;
    options.record = output_;
    play_program(*program, options, {}, [&] { program->stop(); });
  }

  std::string name_;
  ProgramFlags program_;
  std::filesystem::path output_;
  FrameRange frames_;
  RomOptions rom_options_;
};

const Registration<Record> record_command("record",
                                          "Save frames of an executable or a ROM as a .dff");

}  // namespace
}  // namespace vaquita::cli
