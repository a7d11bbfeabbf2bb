#include "cli/arguments/source_build.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <vaquita/base/files.hpp>

#include "base/file_system.hpp"
#include "base/names.hpp"
#include "cli/process/child_process.hpp"
#include "cli/process/temporary_file.hpp"
#include "stream/files/opening.hpp"
#include "stream/live/screen_log.hpp"

namespace vaquita::cli {
namespace {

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

}  // namespace

void start_source_build(const std::filesystem::path& program, std::vector<std::string> arguments) {
  std::string path = program.string();
  std::vector<char*> words{path.data()};
  for (std::string& word : arguments) words.push_back(word.data());
  words.push_back(nullptr);
  execv(path.c_str(), words.data());
  throw Error(path + ": " +
              (errno == ENOEXEC
                   ? "neither a .dol or .elf file nor a program built by vaquita_add_homebrew"
                   : std::strerror(errno)));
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

void write_source_builds_capture(const TestFile& test, FrameRange frames,
                                 const std::filesystem::path& capture, const PrintText& print) {
  remove_file(capture);
  run_recorded(test, frames, capture, {}, print);
}

}  // namespace vaquita::cli
