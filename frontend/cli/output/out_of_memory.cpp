#include "cli/output/out_of_memory.hpp"

#include <atomic>
#include <cstdio>
#include <exception>
#include <new>

#include "base/interrupts.hpp"
#include "cli/output/exit_code.hpp"

namespace vaquita::cli {

void print_out_of_memory() {
  std::fflush(stdout);
  std::fputs("vaquita: out of memory\n", stderr);
}

void exit_out_of_memory() {
  print_out_of_memory();
  exit_without_unwinding(static_cast<int>(ExitCode::trouble));
}

void exit_on_uncaught_lack_of_memory() {
  // A terminate handler cannot always see the exception, so the failure is noted where it happens.
  static std::atomic<bool> has_run_out = false;
  std::set_new_handler([] {
    has_run_out = true;
    throw std::bad_alloc();
  });
  static const std::terminate_handler usual = std::get_terminate();
  std::set_terminate([] { has_run_out ? exit_out_of_memory() : usual(); });
}

}  // namespace vaquita::cli
