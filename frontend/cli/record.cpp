#include <fmt/format.h>

#include <vaquita/roms.hpp>
#include <vaquita/stream/dff.hpp>

#include "cli/arguments/input.hpp"

namespace vaquita::cli {
namespace {

/// A recording is held in memory until it is whole.
constexpr std::size_t most_recorded_frames = 3600;
/// ROMs animate by a float, which counts exactly up to here.
constexpr std::size_t last_rom_frame = std::size_t{1} << 24;

class Record final : public Subcommand {
  void declare(CLI::App& app) override {
    add_value(app, "ROM", rom_, "One of the names that `vaquita roms` lists")->required();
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
  }

  ExitCode run() override {
    if (frames_.first > last_rom_frame)
      throw Error(fmt::format("--frames: a recording starts by frame {}", last_rom_frame));
    rom_options_.first_frame = static_cast<int>(frames_.first);
    const std::unique_ptr<Source> rom = open_rom(rom_, rom_options_);
    const std::size_t count = bounded(frames_, *rom).last - frames_.first + 1;
    if (count > most_recorded_frames)
      throw Error(fmt::format("--frames: a recording has at most {} frames", most_recorded_frames));
    save(collect(*rom, count), output_);
    return ExitCode::success;
  }

  std::string rom_;
  std::filesystem::path output_;
  FrameRange frames_;
  RomOptions rom_options_;
};

const Registration<Record> record_command("record", "Save frames of a ROM as a .dff");

}  // namespace
}  // namespace vaquita::cli
