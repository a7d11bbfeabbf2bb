#include "cli/arguments/test_program.hpp"

#include <utility>
#include <vaquita/base/files.hpp>

#include "base/file_system.hpp"
#include "cli/arguments/program_flags.hpp"
#include "cli/arguments/source_build.hpp"

namespace vaquita::cli {
namespace {

/// Picks our own warnings, notes and hazards out of all that a source build prints.
class WarningFinder {
 public:
  WarningFinder(const TestFile& test, const Warn& warn)
      : note_opening_(test.program.filename().string() + ": note: "), warn_(warn) {}

  void add(std::string_view text) {
    constexpr std::size_t longest_line = 4096;
    for (const char letter : text) {
      if (letter == '\n') {
        look_at(std::exchange(line_, {}));
      } else if (line_.size() < longest_line) {
        line_ += letter;
      }
    }
  }

 private:
  void look_at(const std::string& line) const {
    constexpr std::string_view warning_opening = "vaquita: warning: ";
    const auto has = [&](std::string_view part) { return line.find(part) != std::string::npos; };
    if (has(warning_opening))
      return warn_(line.substr(line.find(warning_opening) + warning_opening.size()));
    const bool is_hazard = line.ends_with(']') && (has(": warning: ") || has(": error: "));
    if (is_hazard || has(note_opening_)) warn_(line);
  }

  std::string note_opening_;
  const Warn& warn_;
  std::string line_;
};

/// A hazard that fails the test must not keep the user from looking at its frames.
TestFile lenient(TestFile test) {
  test.strict = false;
  return test;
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

std::unique_ptr<console::Program> open_executable(const TestFile& test,
                                                  console::ProgramOptions options) {
  return std::make_unique<console::Program>(read_file(test.program), test.program,
                                            std::move(options));
}

}  // namespace

std::unique_ptr<Source> open_test_program(const TestFile& test, const PrintText& print,
                                          const Warn& warn) {
  if (test.has_source_build) {
    WarningFinder finder(test, warn);
    return open_source_build(test, [&](std::string_view text) {
      print(text);
      finder.add(text);
    });
  }
  console::ProgramOptions options = options_for(test, {});
  options.print = print;
  options.warn = warn;
  options.on_finding = [warn, strict = test.strict,
                        name = test.program.string()](const Finding& finding) {
    if (finding.severity == Severity::note) return;
    if (strict) throw Error(describe_in_one_line(finding, name));
    warn(describe_in_one_line(finding, name));
  };
  return open_executable(test, std::move(options));
}

std::unique_ptr<Source> open_test_input(const TestFile& test, ProgramFlags flags) {
  if (test.has_rom) return test.open_its_rom();
  if (!test.has_source_build) return open_test_executable(test, std::move(flags));
  flags.refuse_for(test.program.string());
  return open_source_build(lenient(test), flags.options(test.program.string()).print);
}

std::unique_ptr<console::Program> open_test_executable(const TestFile& test, ProgramFlags flags) {
  return open_executable(test, options_for(test, std::move(flags)));
}

void record_source_build(const TestFile& test, const ProgramFlags& flags, FrameRange frames,
                         const std::filesystem::path& capture) {
  flags.refuse_for(test.program.string());
  if (is_device(capture))
    throw Error(capture.string() + ": a test's source build can be recorded only into a file");
  write_source_builds_capture(lenient(test), frames, capture,
                              flags.options(test.program.string()).print);
}

}  // namespace vaquita::cli
