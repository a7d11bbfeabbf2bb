#pragma once

#include <atomic>

namespace vaquita::core {

/// Set while this thread spins until its workers have finished. A signal handler may read it, to
/// tell that loop from one that only the handler can end.
inline thread_local std::atomic<bool> waits_for_workers = false;

}  // namespace vaquita::core
