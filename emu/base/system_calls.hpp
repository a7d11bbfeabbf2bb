// What Vaquita needs of an operating system, and the standard library does not give. There is one
// file for each system in base/system, which also holds OpenFile's calls.
#pragma once

#include <cstdio>
#include <filesystem>

namespace vaquita {

// MinGW's std::filesystem knows nothing of links or of \\server\share, so these three take the
// place of absolute, canonical and is_symlink. On Windows a junction is a link too.

std::filesystem::path absolute_path(const std::filesystem::path& path);
/// The absolute path, free of links, of a file that exists.
std::filesystem::path real_path(const std::filesystem::path& path, std::error_code& error);
bool is_link(const std::filesystem::path& path);

/// Whether it is a pipe, a terminal or the like, which is written to and never replaced.
bool is_device(const std::filesystem::path& path);

/// Renames a file, and replaces any that has the new name, in one step.
std::error_code replace_file(const std::filesystem::path& from, const std::filesystem::path& to);
/// Removes a file if it can, even one that is open or read-only. A signal handler may call it.
void discard_file(const std::filesystem::path& path);

/// Has Ctrl-C, and the other polite requests to end, call `handler` with a number that is not 0.
/// The handler runs on any thread, and must see to it that end_by_interrupt follows.
void catch_interrupts(void (*handler)(int interrupt));
/// Ends the process as that interrupt would have.
void end_by_interrupt(int interrupt);

/// Makes the standard streams carry bytes unchanged, and a terminal show them as UTF-8.
void prepare_standard_streams();
bool is_terminal(std::FILE* stream);
/// Whether the terminal was opened for this process, as by a double click, and will close with it.
bool owns_terminal();

}  // namespace vaquita
