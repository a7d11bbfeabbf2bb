// Parses the command line and runs one subcommand. No other file sees CLI11.
#include <pthread.h>

#include <CLI/CLI.hpp>
#include <csignal>
#include <map>

#include "cli/support/subcommand.hpp"
#include "cli/support/terminal.hpp"

namespace vaquita::cli {
namespace {

struct Entry {
  std::string summary;
  std::unique_ptr<Subcommand> command;
};

std::map<std::string, Entry>& subcommands() {
  static std::map<std::string, Entry> entries;
  return entries;
}

const pthread_t main_thread = pthread_self();

/// Files are written on the main thread, which holds signals back meanwhile (see write_file). A
/// signal that lands on another thread is passed to it, so that it cannot cut a write short.
void end_on_main_thread(int signal) {
  if (pthread_equal(pthread_self(), main_thread) != 0) std::signal(signal, SIG_DFL);
  pthread_kill(main_thread, signal);
}

void route_signals() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    if (std::signal(signal, end_on_main_thread) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
  std::signal(SIGXFSZ, SIG_IGN);  // The write fails instead, as on a full disk.
}

/// In the order that CLI11 wants. It would take "[a,b]" for a list, were it not for the NUL.
std::vector<std::string> shield_arguments(std::span<char*> arguments) {
  std::vector<std::string> shielded(arguments.rbegin(), arguments.rend());
  for (std::string& argument : shielded) {
    if (argument.ends_with(']')) argument += '\0';
  }
  return shielded;
}

void add_option(CLI::App& app, const Option& option) {
  if (option.is_flag) {
    app.add_flag_callback(
        option.names, [option] { option.take({}); }, option.help);
    return;
  }
  const auto take_all = [option](const CLI::results_t& values) {
    try {
      for (const std::string& value : values) option.take(value.substr(0, value.find('\0')));
    } catch (const Error& error) {
      throw Error(option.names.substr(option.names.rfind(',') + 1) + ": " + error.what());
    }
    return true;
  };
  CLI::Option* added = app.add_option(option.names, CLI::callback_t(take_all), option.help);
  added->type_name(option.placeholder)->required(option.is_required);
  if (option.is_repeated) added->take_all();
  if (option.is_repeated && added->get_positional()) added->expected(1, -1)->allow_extra_args();
}

ExitCode run_program(int count, char** arguments) {
  CLI::App app("Vaquita emulates GX, the GPU of the GameCube and Wii.", "vaquita");
  app.set_version_flag("--version", "vaquita " VAQUITA_VERSION);
  app.require_subcommand(0, 1);
  for (const auto& [name, entry] : subcommands()) {
    Options options;
    entry.command->declare(options);
    CLI::App* subcommand = app.add_subcommand(name, entry.summary);
    for (const Option& option : options.all()) add_option(*subcommand, option);
  }
  try {
    app.parse(shield_arguments(std::span(arguments, count).subspan(1)));
  } catch (const CLI::Success& help_or_version) {
    app.exit(help_or_version);
    return ExitCode::success;
  } catch (const CLI::ParseError& error) {
    throw Error(std::string(error.what()) + " (see --help)");
  }
  if (app.get_subcommands().empty()) {
    std::cerr << app.help();
    return ExitCode::trouble;
  }
  return subcommands().at(app.get_subcommands().front()->get_name()).command->run();
}

}  // namespace

void register_subcommand(const char* name, const char* summary,
                         std::unique_ptr<Subcommand> command) {
  subcommands()[name] = {summary, std::move(command)};
}

}  // namespace vaquita::cli

int main(int count, char** arguments) {
  using namespace vaquita::cli;
  route_signals();
  try {
    const ExitCode code = run_program(count, arguments);
    flush_output();
    return static_cast<int>(code);
  } catch (const std::bad_alloc&) {
    print_error("out of memory");
  } catch (const std::exception& error) {
    print_error(error.what());
  }
  return static_cast<int>(ExitCode::trouble);
}
