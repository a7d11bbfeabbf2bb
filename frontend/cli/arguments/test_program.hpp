// The program of a .gxtest file, as a source of frames.
//
// An executable runs live. A source build is another process, which cannot drive our Gpu, so it is
// run once to record its frames up to the test's last, and the source is that capture.
#pragma once

#include <functional>
#include <vaquita/stream/source.hpp>

#include "cli/arguments/program_flags.hpp"
#include "cli/arguments/test_file.hpp"

namespace vaquita::cli {

using PrintText = std::function<void(std::string_view text)>;
using Warn = std::function<void(const std::string& message)>;

/// For `vaquita test`. What the program prints goes to `print`, the warnings and hazards of its run
/// go to `warn`, and nothing goes to the terminal.
std::unique_ptr<Source> open_test_program(const TestFile& test, const PrintText& print,
                                          const Warn& warn);
/// As the INPUT of another command, whose flags come before an executable's settings in the file.
std::unique_ptr<Source> open_test_input(const TestFile& test, ProgramFlags flags);
/// The same for a test that names an executable.
std::unique_ptr<console::Program> open_test_executable(const TestFile& test, ProgramFlags flags);
/// Has the source build that a test names write a capture.
void record_source_build(const TestFile& test, const ProgramFlags& flags, FrameRange frames,
                         const std::filesystem::path& capture);

}  // namespace vaquita::cli
