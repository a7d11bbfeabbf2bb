#include "cli/arguments/test_program.hpp"

#include <fmt/format.h>

#include <vaquita/base/files.hpp>
#include <vaquita/stream/dff.hpp>

#include "base/names.hpp"
#include "cli/arguments/program_flags.hpp"
#include "cli/process/child_process.hpp"
#include "cli/process/temporary_folder.hpp"

namespace vaquita::cli {
namespace {

std::unique_ptr<Source> record_source_build(const TestFile& test, const PrintText& print) {
  const TemporaryFolder folder;
  const std::filesystem::path script = folder.path() / "input.txt";
  const std::filesystem::path capture = folder.path() / "frames.dff";
  write_file(script, test.script);

  // A capture that started later would number its frames anew, and lack the EFB of that moment.
  std::vector<std::string> words{"--headless", fmt::format("--frames=0-{}", test.last_frame()),
                                 "--record=" + capture.string(), "--input=" + script.string(),
                                 fmt::format("--video={}", name_of(test.television))};
  if (test.widescreen) words.emplace_back("--widescreen");
  if (test.strict) words.emplace_back("--strict");
  words.emplace_back("--");
  words.insert(words.end(), test.arguments.begin(), test.arguments.end());
  ChildProcess{test.program, words, test.path.parent_path(), test.timeout, print}.run();

  if (!std::filesystem::exists(capture)) {
    throw Error(test.program.string() +
                ": it has recorded nothing; a test needs a .dol or .elf file, or a program built "
                "by vaquita_add_homebrew");
  }
  return open_dff(read_file(capture), test.program.string());
}

console::ProgramOptions options_for(const TestFile& test, ProgramFlags flags) {
  if (!flags.console) flags.console = test.console;
  if (!flags.card) flags.card = test.card;
  if (flags.television == Television{}) flags.television = test.television;
  if (flags.arguments.empty()) flags.arguments = test.arguments;
  flags.widescreen |= test.widescreen;
  flags.console_speed |= test.console_speed;
  flags.in_window = false;  // The date stays fixed, so that a window shows the test's own frames.

  console::ProgramOptions options = flags.options(test.program.string());
  if (flags.input.empty()) options.script = InputScript(test.script, test.path.string());
  return options;
}

std::unique_ptr<Source> open_executable(const TestFile& test, console::ProgramOptions options) {
  return std::make_unique<console::Program>(read_file(test.program), test.program,
                                            std::move(options));
}

}  // namespace

std::unique_ptr<Source> open_test_program(const TestFile& test, const PrintText& print) {
  if (test.has_source_build) return record_source_build(test, print);
  console::ProgramOptions options = options_for(test, {});
  options.print = print;
  options.warn = [print](const std::string& message) { print("warning: " + message + '\n'); };
  if (test.strict) {
    options.on_finding = [name = test.program.string()](const Finding& finding) {
      if (finding.severity != Severity::note) throw Error(describe_in_one_line(finding, name));
    };
  }
  return open_executable(test, std::move(options));
}

std::unique_ptr<Source> open_test_input(const TestFile& test, ProgramFlags flags) {
  if (test.has_rom) return test.open_its_rom();
  if (!test.has_source_build) return open_executable(test, options_for(test, std::move(flags)));
  flags.refuse_for(test.program.string());
  // A hazard that fails the test must not keep the user from looking at its frames.
  TestFile lenient = test;
  lenient.strict = false;
  return record_source_build(lenient, flags.options(test.program.string()).print);
}

}  // namespace vaquita::cli
