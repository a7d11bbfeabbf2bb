// Starting a source build: a program of this machine, made by vaquita_add_homebrew. Only Linux has
// them. cli/process holds the code for it, and that which refuses them elsewhere.
#pragma once

#include "cli/arguments/test_program.hpp"

namespace vaquita::cli {

/// Puts the program in the place of this process.
[[noreturn]] void start_source_build(const std::filesystem::path& program,
                                     std::vector<std::string> arguments);

/// Runs a test's program up to its last frame, and gives the frames that it has recorded.
std::unique_ptr<Source> open_source_build(const TestFile& test, const PrintText& print);

/// Has it write a capture instead. The run is refused if a frame has no display copy.
void write_source_builds_capture(const TestFile& test, FrameRange frames,
                                 const std::filesystem::path& capture, const PrintText& print);

}  // namespace vaquita::cli
