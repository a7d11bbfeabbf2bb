// A pool of threads that helps one owner with numbered pieces of work.
//
// Only the owner, who is worker 0, calls these functions, and never from inside a task. It works on
// the pieces too while it waits, so a pool of one has no other thread, and runs an offer only when
// it is joined. No result may depend on which worker runs a piece, or in what order.
//
// Pieces are handed out by ticket. Three counters only ever rise: the tickets offered, those taken
// and those finished. The owner changes the task only while the three are equal, so whoever holds a
// ticket may read the task with no lock. What the owner wrote before an offer is visible to its
// pieces, and what they wrote is visible to the owner after a join.
#pragma once

#include <atomic>
#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vaquita/base/types.hpp>
#include <vector>

namespace vaquita::core {

class Workers {
 public:
  using Task = std::function<void(u32 index, u32 worker)>;

  explicit Workers(u32 count);
  ~Workers();

  u32 count() const { return static_cast<u32>(threads_.size()) + 1; }

  /// Offers `task(index)` for `count` indices from `first`, and returns at once. The task must live
  /// until join(). Offers of the same task for the next indices add to the work; any other offer
  /// joins first.
  void offer(const Task& task, u32 first, u32 count);
  /// Helps with what has been offered, and returns when it is all done.
  void join();
  /// The same, but keeps to itself any exception that a task threw.
  void wait();

  /// Runs `task` for every index below `count`: on this thread alone, unless `worth_sharing`.
  /// Each worker starts on its own stretch of the indices, the same from one call to the next, so
  /// that it finds its part of the screen still in its cache.
  void run(u32 count, bool worth_sharing, const Task& task);

 private:
  /// The indices that run() has left for one worker. The first is in the high half and the end in
  /// the low half, so that one atomic operation can take from either end.
  struct alignas(64) Stretch {
    std::atomic<u64> first_and_end = 0;
  };

  u32 claim_index(u32 worker);
  bool take_one(u32 worker);
  void serve(u32 worker);

  // Each ticket counter has a cache line to itself.
  alignas(64) std::atomic<u64> offered_ = 0;
  alignas(64) std::atomic<u64> taken_ = 0;
  alignas(64) std::atomic<u64> finished_ = 0;
  alignas(64) const Task* task_ = nullptr;
  u64 ticket_of_index_zero_ = 0;

  std::atomic<u32> sleepers_ = 0;
  std::atomic<bool> stopping_ = false;
  std::mutex mutex_;
  std::condition_variable wake_;
  std::exception_ptr failure_;
  std::vector<Stretch> stretches_;
  std::vector<std::thread> threads_;
};

}  // namespace vaquita::core
