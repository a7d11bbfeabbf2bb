// vaquita run: runs an executable, or starts a source build, which has the viewer in it.
#include <vaquita/base/files.hpp>

#include "base/interrupts.hpp"
#include "cli/arguments/program_flags.hpp"
#include "cli/arguments/run_options.hpp"
#include "cli/arguments/source_build.hpp"
#include "cli/arguments/subcommand.hpp"
#include "cli/arguments/test_file.hpp"
#include "cli/output/terminal.hpp"
#include "cli/running/play_program.hpp"

namespace vaquita::cli {
namespace {

/// The window stays open after an error, so that its frames can be looked at, but --strict must end
/// the run. A recording loses nothing by that, since it is whole after every frame.
void exit_at_hazard(console::ProgramOptions& options) {
  options.on_finding = [report = options.on_finding](const Finding& finding) {
    try {
      report(finding);
    } catch (const StrictFailure& failure) {
      print_error(failure.what());
      exit_without_unwinding(static_cast<int>(ExitCode::findings));
    }
  };
}

class Run final : public Subcommand {
  void declare(CLI::App& app) override {
    add_value(app, "PROGRAM", program_,
              "A .dol or .elf file, or a program built by vaquita_add_homebrew")
        ->required();
    add_value(app, "ARGUMENTS", arguments_, "For the program itself; put -- before them");
    options_.declare(app);
    flags_.declare(app);
    app_ = &app;
  }

  ExitCode run() override {
    if (is_test_file(program_))
      throw Error(program_.string() + ": use `vaquita test` or `vaquita play` for a test file");
    if (!flags_.settings.empty()) throw Error(program_.string() + " has no controls to set");
    const InputFile file(program_);
    if (is_source_build(file)) hand_over();

    flags_.input = options_.input;
    flags_.television = options_.television;
    flags_.widescreen = options_.widescreen;
    flags_.strict = options_.strict;
    flags_.arguments = arguments_;
    flags_.prints_hazards = flags_.owns_standard_output = true;
    flags_.in_window = !options_.headless;
    flags_.recorded = !options_.record.empty();
    flags_.ends_when_idle = options_.headless && options_.frames.last == FrameRange::open_end;
    console::ProgramOptions options = flags_.options(file.name);
    if (options_.strict && !options_.headless && !options_.debugger) exit_at_hazard(options);
    const auto program = std::make_unique<console::Program>(file.whole(), program_, options);
    play_program(*program, options_, {.threads = options_.threads, .simd = options_.simd},
                 [&] { program->stop(); });
    // As a shell would see it, but never turning a failure into 0.
    const int code = program->exit_code().value_or(0);
    return static_cast<ExitCode>(code != 0 && code % 256 == 0 ? 1 : code & 0xFF);
  }

  [[noreturn]] void hand_over() {
    if (flags_.console || flags_.card || flags_.console_speed)
      throw Error(
          "--console, --sd and --console-speed are for an executable, not for a source build");
    std::vector<std::string> words = options_given();
    words.emplace_back("--");
    words.insert(words.end(), arguments_.begin(), arguments_.end());
    start_source_build(program_, std::move(words));
  }

  std::vector<std::string> options_given() const {
    std::vector<std::string> words;
    for (const CLI::Option* option : app_->get_options()) {
      if (option->get_positional() || option->empty()) continue;
      words.push_back(option->get_name());
      // parse_arguments may have added a NUL to the value. execv takes C strings, so that is
      // harmless.
      if (option->get_expected_min() > 0) words.push_back(option->results().back());
    }
    return words;
  }

  std::filesystem::path program_;
  std::vector<std::string> arguments_;
  RunOptions options_;
  ProgramFlags flags_;
  const CLI::App* app_ = nullptr;
};

const Registration<Run> run_command("run", "Start a homebrew program, in the window or headless");

}  // namespace
}  // namespace vaquita::cli
