#include <fmt/format.h>

#include <vaquita/api/controls.hpp>
#include <vaquita/roms.hpp>

#include "cli/arguments/input.hpp"
#include "cli/arguments/outputs.hpp"
#include "cli/arguments/test_program.hpp"
#include "cli/running/play_program.hpp"
#include "stream/files/capture_file.hpp"

namespace vaquita::cli {
namespace {

/// A minute. It keeps a slip in --frames from filling the disk.
constexpr std::size_t most_recorded_frames = 3600;
/// ROMs animate by a float, which counts exactly up to here.
constexpr std::size_t last_rom_frame = std::size_t{1} << 24;

class Record final : public Subcommand {
  void declare(CLI::App& app) override {
    add_value(app, "PROGRAM", name_,
              "A .dol, .elf or .gxtest file, or one of the names that `vaquita roms` lists")
        ->required();
    add_output(app, "-o,--output", output_, Output::capture, "The .dff or .gxs file to write")
        ->required();
    declare_frames(app, frames_);
    static constexpr std::array<std::string_view, 2> depths{"16", "24"};
    const auto take_depth = [this](const std::string& text) {
      rom_options_.depth24 = parse_choice(text, depths) == 1;
    };
    add_callback(app, "--depth", take_depth, "Bits of depth (default 16); Dolphin draws only 24")
        ->type_name(list_choices(depths));
    program_.declare(app);
    frames_option_ = app.get_option("--frames");
    program_.declare_arguments(app);
  }

  ExitCode run() override {
    std::optional<TestFile> test;
    if (is_test_file(name_)) test.emplace(read_text(name_), name_);
    // By default a test's capture has the same numbers for its frames as the goldens have.
    if (test && frames_option_->empty()) frames_.last = test->last_frame();
    if (frames_.last == FrameRange::open_end) frames_.last = frames_.first;
    if (frames_.last - frames_.first >= most_recorded_frames)
      throw Error(fmt::format("--frames: a recording has at most {} frames", most_recorded_frames));

    program_.recorded = true;
    std::error_code absent;
    if (test && test->has_rom) {
      name_ = test->program.string();
      program_.settings.insert(program_.settings.begin(), test->settings.begin(),
                               test->settings.end());
      record_rom();
    } else if (test && test->has_source_build) {
      record_source_build(*test, program_, frames_, output_);
    } else if (test) {
      record_executable(*open_test_executable(*test, program_));
    } else if (std::filesystem::is_regular_file(name_, absent) && !is_rom(name_)) {
      record_executable(*open_executable());
    } else {
      record_rom();
    }
    return ExitCode::success;
  }

  std::unique_ptr<console::Program> open_executable() const {
    const InputFile file(name_);
    if (is_source_build(file)) {
      throw Error(name_ +
                  ": not a .dol, .elf or .gxtest file; for a source build, use `vaquita run "
                  "--record`");
    }
    return program_.open(file.whole(), name_);
  }

  void record_rom() {
    if (frames_.first > last_rom_frame)
      throw Error(fmt::format("--frames: a recording starts by frame {}", last_rom_frame));
    rom_options_.first_frame = static_cast<int>(frames_.first);
    const std::unique_ptr<Source> rom = open_rom(name_, rom_options_);
    program_.refuse_for(name_);
    set_controls(*rom, program_.settings);
    const std::size_t count = frames_.last - frames_.first + 1;
    CaptureFile capture(output_);
    capture.begin(rom->start(), count);
    for (std::size_t frame = 0; frame < count; ++frame) capture.add(rom->next().value());
    capture.close();
  }

  void record_executable(console::Program& program) const {
    set_controls(program, program_.settings);
    RunOptions options;
    options.headless = true;
    options.frames = frames_;
    options.record = output_;
    play_program(program, options, {}, [&] { program.stop(); });
  }

  std::string name_;
  ProgramFlags program_;
  std::filesystem::path output_;
  FrameRange frames_;
  const CLI::Option* frames_option_ = nullptr;
  RomOptions rom_options_;
};

const Registration<Record> record_command("record",
                                          "Save frames of an executable or a ROM as a capture");

}  // namespace
}  // namespace vaquita::cli
