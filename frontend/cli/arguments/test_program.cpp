#include "cli/arguments/test_program.hpp"

#include <fmt/format.h>

#include <utility>
#include <vaquita/base/files.hpp>
#include <vaquita/stream/dff.hpp>

#include "base/file_system.hpp"
#include "base/names.hpp"
#include "cli/arguments/program_flags.hpp"
#include "cli/process/child_process.hpp"
#include "cli/process/temporary_file.hpp"
#include "stream/files/opening.hpp"
#include "stream/live/screen_log.hpp"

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

/// `descriptors` are those that the path of the capture needs. Without a `screen_log`, the run is
/// refused if a frame has no display copy.
void run_recorded(const TestFile& test, FrameRange frames, const std::filesystem::path& capture,
                  std::vector<int> descriptors, const PrintText& print,
                  const TemporaryFile* screen_log = nullptr) {
  const TemporaryFile script;
  OpenFile(script.path(), OpenFile::Mode::write, "a temporary file").write(as_bytes(test.script));
  descriptors.push_back(script.descriptor());

  std::vector<std::string> words{
      "--headless", fmt::format("--frames={}-{}", frames.first, frames.last),
      "--record=" + std::filesystem::absolute(capture).string(),
      "--input=" + script.path().string(), fmt::format("--video={}", name_of(test.television))};
  if (test.widescreen) words.emplace_back("--widescreen");
  if (test.strict) words.emplace_back("--strict");
  if (screen_log) {
    words.push_back("--screen-log=" + screen_log->path().string());
    descriptors.push_back(screen_log->descriptor());
  }
  words.emplace_back("--");
  words.insert(words.end(), test.arguments.begin(), test.arguments.end());
  ChildProcess{test.program, words, test.path.parent_path(), test.timeout, print, descriptors}
      .run();

  std::error_code absent;
  if (!std::filesystem::exists(capture, absent) || std::filesystem::is_empty(capture, absent)) {
    throw Error(test.program.string() +
                ": it has recorded nothing; a test needs a .dol or .elf file, or a program built "
                "by vaquita_add_homebrew");
  }
}

std::unique_ptr<Source> open_source_build(const TestFile& test, const PrintText& print) {
  const TemporaryFile capture;
  const TemporaryFile screen_log;
  // A capture that started later would number its frames anew.
  run_recorded(test, {0, test.last_frame()}, capture.path(), {capture.descriptor()}, print,
               &screen_log);
  InputFile file(capture.path());
  file.name = test.program.string();
  return with_screen_log(open_dff(std::move(file)), InputFile(screen_log.path()));
}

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
  remove_file(capture);
  run_recorded(lenient(test), frames, capture, {}, flags.options(test.program.string()).print);
}

}  // namespace vaquita::cli
