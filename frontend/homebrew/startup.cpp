// What happens round the program's main(). The linker sends the call of main() here first.
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <exception>

#include "cli/support/terminal.hpp"
#include "machine.hpp"

extern "C" int program_main(int count, char** arguments, char** environment) asm("__real_main");
extern "C" int wrapped_main(int count, char** arguments, char** environment) asm("__wrap_main");

namespace vaquita::homebrew {
namespace {

// Plain pointers, since the program's own constructors and destructors may use the machine.
char** command_line = nullptr;
Machine* the_machine = nullptr;
std::terminate_handler earlier_terminate = nullptr;

[[gnu::constructor(101)]] void keep_command_line(int /*count*/, char** arguments) {
  command_line = arguments;
}

const cli::Option* find_option(const cli::Options& options, const std::string& name) {
  for (const cli::Option& option : options.all()) {
    if (("," + option.names + ",").find("," + name + ",") != std::string::npos) return &option;
  }
  return nullptr;
}

/// Takes our options out of the command line. The rest, and all after "--", is the program's.
RunOptions take_options() {
  RunOptions result;
  cli::Options options;
  result.declare(options);
  char** kept = command_line + 1;
  bool ours = true;
  for (char** next = kept; *next; ++next) {
    const std::string word = *next;
    const std::size_t equals = word.find('=');
    const cli::Option* option = ours ? find_option(options, word.substr(0, equals)) : nullptr;
    if (ours && word == "--") {
      ours = false;
    } else if (!option) {
      *kept++ = *next;
    } else if (option->is_flag || equals != std::string::npos) {
      option->take(word.substr(equals + 1));
    } else if (next[1]) {
      option->take(*++next);
    } else {
      throw Error(word + " needs a value");
    }
  }
  *kept = nullptr;
  return result;
}

/// An Error has to cross the program's C to be caught, so it ends the process instead.
[[noreturn]] void report_and_exit() {
  try {
    if (std::current_exception()) throw;
  } catch (const Error& error) {
    std::fflush(stdout);
    cli::print_error(error.what());
    std::_Exit(static_cast<int>(cli::ExitCode::trouble));
  } catch (...) {
    earlier_terminate();
  }
  std::abort();
}

struct sigaction earlier_fault_action;

/// Explains a fault at one of the console's fixed addresses, then hands it on, to a debugger or a
/// sanitiser perhaps: the instruction faults again as soon as this returns.
void explain_fault(int signal, siginfo_t* fault, void* /*context*/) {
  const auto address = reinterpret_cast<std::uintptr_t>(fault->si_addr);
  constexpr std::string_view message =
      "vaquita: the program uses a fixed address of the console's (RAM, EFB or a register), which "
      "a desktop lacks\n";
  if (address >= 0x8000'0000 && address <= 0xFFFF'FFFF)
    std::ignore = write(STDERR_FILENO, message.data(), message.size());
  sigaction(signal, &earlier_fault_action, nullptr);
  // One that was sent, and not caused, does not come again by itself.
  if (fault->si_code <= 0) std::raise(signal);
}

void watch_for_faults() {
  struct sigaction action {};
  action.sa_sigaction = explain_fault;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  sigaction(SIGSEGV, &action, &earlier_fault_action);
}

}  // namespace

Machine& machine() {
  if (the_machine) return *the_machine;
  earlier_terminate = std::set_terminate(report_and_exit);
  watch_for_faults();
  restart_machine(take_options());
  std::atexit([] { the_machine->finish(); });
  return *the_machine;
}

Machine& restart_machine(const RunOptions& options) {
  delete std::exchange(the_machine, nullptr);
  the_machine = new Machine(options, program_invocation_short_name);
  return *the_machine;
}

}  // namespace vaquita::homebrew

vaquita::ogc::Context& vaquita::ogc::gx() { return homebrew::machine().gx; }

int wrapped_main(int /*count*/, char** arguments, char** environment) {
  vaquita::homebrew::machine();
  int count = 0;
  while (arguments[count]) ++count;
  return program_main(count, arguments, environment);
}
