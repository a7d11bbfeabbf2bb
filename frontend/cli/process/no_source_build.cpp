// On a system that has no source builds, what would be taken for one is refused.
#include <vaquita/base/error.hpp>

#include "cli/arguments/source_build.hpp"

namespace vaquita::cli {
namespace {

[[noreturn]] void refuse_program(const std::filesystem::path& program) {
  throw Error(program.string() +
              ": not a .dol or .elf file for the console, and source builds run only on Linux");
}

}  // namespace

void start_source_build(const std::filesystem::path& program,
                        std::vector<std::string> /*arguments*/) {
  refuse_program(program);
}

std::unique_ptr<Source> open_source_build(const TestFile& test, const PrintText& /*print*/) {
  refuse_program(test.program);
}

void write_source_builds_capture(const TestFile& test, FrameRange /*frames*/,
                                 const std::filesystem::path& /*capture*/,
                                 const PrintText& /*print*/) {
  refuse_program(test.program);
}

}  // namespace vaquita::cli
