#include "base/interrupts.hpp"

#include <atomic>
#include <cstdlib>
#include <mutex>
#include <thread>
#include <utility>

#include "base/system_calls.hpp"

namespace vaquita {
namespace {

// The signal handler and a writer each set their own variable before they read the other's. So if
// they come at the same moment, at least one of them sees both and ends the process.
std::atomic<int> writes_in_progress = 0;
std::atomic<int> pending_signal = 0;

// The list changes only within a WriteInProgress, so a signal handler can read it with no lock.
std::mutex temporary_names_mutex;
TemporaryName* temporary_names = nullptr;

void end_if_signalled_and_idle() {
  const int signal = pending_signal;
  if (signal == 0 || writes_in_progress > 0) return;
  TemporaryName::remove_all_files();
  end_by_interrupt(signal);
}

void note_signal(int signal) {
  pending_signal = signal;
  end_if_signalled_and_idle();
}

}  // namespace

void finish_writes_on_interrupt() { catch_interrupts(note_signal); }

WriteInProgress::WriteInProgress() {
  ++writes_in_progress;
  if (pending_signal == 0) return;
  // The process is about to end, so this write must not begin.
  --writes_in_progress;
  end_if_signalled_and_idle();
  while (true) std::this_thread::sleep_for(std::chrono::seconds(1));
}

WriteInProgress::~WriteInProgress() {
  --writes_in_progress;
  end_if_signalled_and_idle();
}

TemporaryName::TemporaryName(std::filesystem::path path) : path_(std::move(path)) {
  const WriteInProgress in_progress;
  const std::scoped_lock lock(temporary_names_mutex);
  next_ = std::exchange(temporary_names, this);
}

TemporaryName::~TemporaryName() {
  const WriteInProgress in_progress;
  const std::scoped_lock lock(temporary_names_mutex);
  discard_file(path_);
  TemporaryName** link = &temporary_names;
  while (*link != this) link = &(*link)->next_;
  *link = next_;
}

void TemporaryName::remove_all_files() {
  for (const TemporaryName* name = temporary_names; name != nullptr; name = name->next_)
    discard_file(name->path_);
}

void exit_without_unwinding(int code) {
  temporary_names_mutex.lock();
  TemporaryName::remove_all_files();
  std::_Exit(code);
}

}  // namespace vaquita
