// Keeping Ctrl-C from cutting the writing of a file short.
#pragma once

#include <filesystem>

namespace vaquita {

/// From now on, a signal that ends the process waits for the writes that are under way, on
/// whichever threads they are.
void finish_writes_on_interrupt();

/// Marks such a write. One must not begin inside another.
class WriteInProgress {
 public:
  WriteInProgress();
  WriteInProgress(const WriteInProgress&) = delete;
  WriteInProgress& operator=(const WriteInProgress&) = delete;
  ~WriteInProgress();
};

/// The name of a file that is removed when this object ends, or when a signal ends the process.
class TemporaryName {
 public:
  explicit TemporaryName(std::filesystem::path path);
  TemporaryName(const TemporaryName&) = delete;
  TemporaryName& operator=(const TemporaryName&) = delete;
  ~TemporaryName();

  const std::filesystem::path& path() const { return path_; }

  /// For a process that is about to end without unwinding. No name may be coming or going.
  static void remove_all_files();

 private:
  std::filesystem::path path_;
  TemporaryName* next_ = nullptr;
};

/// Ends the process at once, from any thread, and leaves no temporary file.
[[noreturn]] void exit_without_unwinding(int code);

}  // namespace vaquita
