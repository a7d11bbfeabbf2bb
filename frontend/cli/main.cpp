// Parses the command line and runs one subcommand.
#include <iostream>

#include "base/interrupts.hpp"
#include "base/system_calls.hpp"
#include "cli/arguments/program_flags.hpp"
#include "cli/arguments/subcommand.hpp"
#include "cli/output/out_of_memory.hpp"
#include "cli/output/terminal.hpp"

namespace vaquita::cli {
namespace {

ExitCode run_subcommand(std::vector<std::string> arguments) {
  CLI::App app("Vaquita emulates GX, the GPU of the GameCube and Wii.", "vaquita");
  app.set_version_flag("--version", "vaquita " VAQUITA_VERSION);
  app.allow_windows_style_options(false);  // It would take /games/a.dol for an option.
  app.require_subcommand(0, 1);
  for (const auto& [name, entry] : subcommands())
    entry.command->declare(*app.add_subcommand(name, entry.summary));

  try {
    parse_arguments(app, std::move(arguments));
  } catch (const CLI::Success& help_or_version) {
    app.exit(help_or_version);
    return ExitCode::success;
  }
  if (app.get_subcommands().empty()) {
    std::cerr << app.help();
    return ExitCode::trouble;
  }
  return subcommands().at(app.get_subcommands().front()->get_name()).command->run();
}

ExitCode run_and_report(std::vector<std::string> arguments) {
  try {
    const ExitCode code = run_subcommand(std::move(arguments));
    flush_output();
    return code;
  } catch (const StrictFailure& failure) {
    print_error(failure.what());
    return ExitCode::findings;
  } catch (const std::bad_alloc&) {
    print_out_of_memory();
  } catch (const std::exception& error) {
    print_error(error.what());
  }
  return ExitCode::trouble;
}

/// Whether these are the arguments of a double click, or of a file that was dropped on the program.
bool come_from_desktop(const std::vector<std::string>& arguments) {
  if (arguments.empty()) return owns_terminal();
  std::error_code absent;
  return arguments.size() == 1 && !subcommands().contains(arguments.front()) &&
         !arguments.front().starts_with('-') &&
         std::filesystem::is_regular_file(arguments.front(), absent);
}

ExitCode run_program(std::vector<std::string> arguments) {
  if (!come_from_desktop(arguments)) return run_and_report(std::move(arguments));
  arguments.insert(arguments.begin(), "play");
  const ExitCode code = run_and_report(std::move(arguments));
  if (code != ExitCode::success && owns_terminal()) {
    std::fputs("Press Enter to close this window.\n", stderr);
    std::fflush(stderr);
    std::getchar();
  }
  return code;
}

}  // namespace
}  // namespace vaquita::cli

int main(int count, char** arguments) {
  vaquita::prepare_standard_streams();
  vaquita::finish_writes_on_interrupt();
  vaquita::cli::exit_on_uncaught_lack_of_memory();
  return static_cast<int>(vaquita::cli::run_program({arguments + 1, arguments + count}));
}
