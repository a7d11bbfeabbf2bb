// What happens round a homebrew program's main(). The linker sends the call of main() here first.
#include <future>
#include <vaquita/base/files.hpp>

#include "base/interrupts.hpp"
#include "cli/arguments/subcommand.hpp"
#include "cli/output/out_of_memory.hpp"
#include "cli/output/terminal.hpp"
#include "cli/running/play_program.hpp"
#include "ogc/runtime/program.hpp"

extern "C" int program_main(int count, char** arguments, char** environment) asm("__real_main");
extern "C" int wrapped_main(int count, char** arguments, char** environment) asm("__wrap_main");

namespace vaquita::cli {
namespace {

using FrontendEnd = ogc::Program::FrontendEnd;

// Plain pointers, since they are used before the constructors of this file would run.
char** command_line = nullptr;
std::terminate_handler earlier_terminate = nullptr;

/// Takes our options out of the command line. The rest, and all after "--", is the program's.
RunOptions take_options() {
  RunOptions options;
  CLI::App app;
  app.set_help_flag();
  app.option_defaults()->take_last();
  options.declare(app);
  add_value(app, "--screen-log", options.screen_log, "");

  std::vector<std::string> ours;
  char** kept = command_line + 1;
  bool after_dashes = false;
  for (char** next = kept; *next; ++next) {
    const std::string word = *next;
    const std::string name = word.substr(0, word.find('='));
    const CLI::Option* option = after_dashes ? nullptr : app.get_option_no_throw(name);
    if (word == "--" && !std::exchange(after_dashes, true)) continue;
    if (option == nullptr) {
      *kept++ = *next;
      continue;
    }
    ours.push_back(option->get_name() + word.substr(name.size()));
    if (option->get_expected_min() > 0 && name == word && next[1]) ours.emplace_back(*++next);
  }
  *kept = nullptr;
  parse_arguments(app, ours);
  return options;
}

FrontendEnd play_this_process(ogc::Program& program, const RunOptions& options) {
  // Threads would shuffle the heap, and with it which of the program's buffers share an address.
  const GpuOptions gpu{.threads = options.record.empty() ? options.threads : 1U,
                       .simd = options.simd,
                       .work_limit = UINT64_MAX};
  return play_program(program, options, gpu, [&] { program.stop(); }) ? FrontendEnd::window_closed
                                                                      : FrontendEnd::done;
}

/// An Error has to cross the program's C to be caught, so it ends the process instead.
[[noreturn]] void report_and_exit() {
  try {
    if (std::current_exception()) throw;
  } catch (const Error& error) {
    print_error(error.what());
    std::_Exit(static_cast<int>(ExitCode::trouble));
  } catch (const std::bad_alloc&) {
    exit_out_of_memory();
  } catch (...) {
    earlier_terminate();
  }
  std::abort();
}

void launch() {
  earlier_terminate = std::set_terminate(report_and_exit);
  ogc::explain_fixed_address_faults();
  finish_writes_on_interrupt();
  // Which of a program's std::vectors share an address shows in a recording, so it must not depend
  // on the names of the outputs or on what they replace. Another thread has a heap of its own.
  static const RunOptions& options =
      *std::async(std::launch::async, [] { return new RunOptions(take_options()); }).get();
  std::optional<InputScript> script;
  if (!options.input.empty()) script.emplace(read_text(options.input), options.input.string());

  const ogc::Settings settings{
      .name = std::filesystem::path(command_line[0]).filename(),
      .television = options.television,
      .widescreen = options.widescreen,
      .script = std::move(script),
      .headless = options.headless,
      .ends_when_idle = options.headless || options.frames.last != FrameRange::open_end,
      .recorded = !options.record.empty(),
      .strict = options.strict};
  ogc::Program::launch(settings, [](ogc::Program& program) {
    try {
      return play_this_process(program, options);
    } catch (const Error& error) {
      print_error(error.what());
      return FrontendEnd::failed;
    }
  });
}

/// It runs before the program's own constructors, which may be the first to call libogc.
[[gnu::constructor(101)]] void prepare_launch(int /*count*/, char** arguments) {
  command_line = arguments;
  ogc::start_runtime = launch;
}

}  // namespace
}  // namespace vaquita::cli

int wrapped_main(int /*count*/, char** arguments, char** environment) {
  vaquita::ogc::runtime();
  int count = 0;
  while (arguments[count]) ++count;
  return program_main(count, arguments, environment);
}
