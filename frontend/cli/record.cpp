#include <fmt/format.h>

#include <vaquita/api/controls.hpp>
#include <vaquita/roms.hpp>

#include "cli/arguments/input.hpp"
#include "cli/arguments/outputs.hpp"
#include "cli/arguments/test_program.hpp"
#include "cli/output/warnings.hpp"
#include "cli/running/frame_saver.hpp"
#include "cli/running/play_program.hpp"
#include "stream/files/capture_file.hpp"
#include "stream/live/live_source.hpp"

namespace vaquita::cli {
namespace {

/// A minute. It keeps a slip in --frames from filling the disk.
constexpr std::size_t most_recorded_frames = 3600;
/// ROMs animate by a float, which counts exactly up to here.
constexpr std::size_t last_rom_frame = std::size_t{1} << 24;

class Record final : public Subcommand {
  void declare(CLI::App& app) override {
    input_.declare(app);
    add_output(app, "-o,--output", output_, Output::capture, "The .dff or .gxs file to write")
        ->required();
    declare_frames(app, frames_);
    static constexpr std::array<std::string_view, 2> depths{"16", "24"};
    const auto take_depth = [this](const std::string& text) {
      rom_options_.depth24 = parse_choice(text, depths) == 1;
    };
    add_callback(app, "--depth", take_depth,
                 "A ROM's bits of depth (default 16); Dolphin draws only 24")
        ->type_name(list_choices(depths));
    frames_option_ = app.get_option("--frames");
    input_.declare_program(app);
  }

  ExitCode run() override {
    input_.program.recorded = true;
    if (!input_.is_raw() && is_test_file(input_.name())) {
      record_test();
    } else if (!input_.is_raw() && names_rom(input_.name())) {
      record_rom();
    } else {
      if (rom_options_.depth24)
        throw Error("--depth is for a ROM, which " + input_.name() + " is not");
      refuse_source_build();
      const std::unique_ptr<Source> source = input_.open();
      if (!source->frame_count()) limit_frames();
      auto* const program = dynamic_cast<console::Program*>(source.get());
      program != nullptr ? record_executable(*program) : trim(*source);
    }
    return ExitCode::success;
  }

  /// For an input that has no end of its own.
  void limit_frames() {
    if (frames_.last == FrameRange::open_end) frames_.last = frames_.first;
    if (frames_.last - frames_.first >= most_recorded_frames)
      throw Error(fmt::format("--frames: a recording has at most {} frames", most_recorded_frames));
  }

  void refuse_source_build() const {
    std::error_code absent;
    if (input_.is_raw() || !std::filesystem::is_regular_file(input_.name(), absent)) return;
    const InputFile file(input_.name());
    const SharedBytes head = file.head();
    if (console::is_elf(head) && is_source_build(file))
      throw Error(input_.name() + ": for a source build, use `vaquita run --record`");
  }

  void record_test() {
    const TestFile test(read_text(input_.name()), input_.name());
    // By default a test's capture has the same numbers for its frames as the goldens have.
    if (frames_option_->empty()) frames_.last = test.last_frame();
    limit_frames();
    if (test.has_source_build) return record_source_build(test, input_.program, frames_, output_);
    record_executable(*open_test_executable(test, input_.program));
  }

  void trim(Source& source) const {
    const auto is_late_start = [&](std::size_t frame) {
      return frame == frames_.first && frame > 0;
    };
    Playback playback(borrow(source), {.commands = true, .keeps_state = is_late_start});
    const Warnings warnings(playback);
    // It is made late, so that asking for a frame that is not there leaves an old file alone.
    std::optional<CaptureFile> capture;
    playback.on_pass = [&](const Picture& picture, const Frame& commands) {
      if (!frames_.contains(picture.number)) return;
      require_recordable(source, picture);
      if (!capture) capture.emplace(output_);
      record_pass(*capture, source, frames_, picture, commands);
    };
    try {
      play_frames(playback, frames_, [](const Picture&) {});
    } catch (const Error&) {
      if (capture) capture->close();
      throw;
    }
    capture.value().close();
  }

  void record_rom() {
    limit_frames();
    if (frames_.first > last_rom_frame)
      throw Error(fmt::format("--frames: a recording starts by frame {}", last_rom_frame));
    rom_options_.first_frame = static_cast<int>(frames_.first);
    const std::unique_ptr<Source> rom = open_rom(input_.name(), rom_options_);
    input_.program.refuse_for(input_.name());
    set_controls(*rom, input_.program.settings);
    const std::size_t count = frames_.last - frames_.first + 1;
    CaptureFile capture(output_);
    capture.begin(rom->start(), count);
    for (std::size_t frame = 0; frame < count; ++frame) capture.add(rom->next().value());
    capture.close();
  }

  void record_executable(console::Program& program) const {
    set_controls(program, input_.program.settings);
    RunOptions options;
    options.headless = true;
    options.frames = frames_;
    options.record = output_;
    play_program(program, options, {}, [&] { program.stop(); });
  }

  Input input_;
  std::filesystem::path output_;
  FrameRange frames_;
  const CLI::Option* frames_option_ = nullptr;
  RomOptions rom_options_;
};

const Registration<Record> record_command("record", "Save frames of any input as a capture");

}  // namespace
}  // namespace vaquita::cli
