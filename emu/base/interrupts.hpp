// Keeping Ctrl-C from cutting the writing of a file short.
#pragma once

namespace vaquita {

/// From now on, a signal that ends the process waits for the calls of write_file that are under
/// way, on whichever threads they are.
void finish_writes_on_interrupt();

/// Marks such a call.
class WriteInProgress {
 public:
  WriteInProgress();
  WriteInProgress(const WriteInProgress&) = delete;
  WriteInProgress& operator=(const WriteInProgress&) = delete;
  ~WriteInProgress();
};

}  // namespace vaquita
