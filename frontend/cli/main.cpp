// Parses the command line and runs one subcommand.
#include <iostream>

#include "base/interrupts.hpp"
#include "cli/arguments/program_flags.hpp"
#include "cli/arguments/subcommand.hpp"
#include "cli/output/out_of_memory.hpp"
#include "cli/output/terminal.hpp"

namespace vaquita::cli {
namespace {

ExitCode run_program(int count, char** arguments) {
  CLI::App app("Vaquita emulates GX, the GPU of the GameCube and Wii.", "vaquita");
  app.set_version_flag("--version", "vaquita " VAQUITA_VERSION);
  app.require_subcommand(0, 1);
  for (const auto& [name, entry] : subcommands())
    entry.command->declare(*app.add_subcommand(name, entry.summary));

  try {
    parse_arguments(app, {arguments + 1, arguments + count});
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

}  // namespace

}  // namespace vaquita::cli

int main(int count, char** arguments) {
  using namespace vaquita::cli;
  vaquita::finish_writes_on_interrupt();
  exit_on_uncaught_lack_of_memory();
  try {
    const ExitCode code = run_program(count, arguments);
    flush_output();
    return static_cast<int>(code);
  } catch (const StrictFailure& failure) {
    print_error(failure.what());
    return static_cast<int>(ExitCode::findings);
  } catch (const std::bad_alloc&) {
    print_out_of_memory();
  } catch (const std::exception& error) {
    print_error(error.what());
  }
  return static_cast<int>(ExitCode::trouble);
}
