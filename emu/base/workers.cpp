#include "base/workers.hpp"

#include <chrono>
#include <utility>

#include "base/worker_wait.hpp"

namespace vaquita::core {

Workers::Workers(u32 count) : stretches_(count) {
  try {
    for (u32 worker = 1; worker < count; ++worker)
      threads_.emplace_back([this, worker] { serve(worker); });
  } catch (const std::exception&) {
    // The system has no more threads, or no memory for them. Fewer draw the same pixels.
  }
}

Workers::~Workers() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  wake_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

void Workers::offer(const Task& task, u32 first, u32 count) {
  // An offer that does not carry on from the last has to wait until that one is done.
  if (&task != task_ || ticket_of_index_zero_ + first != offered_) {
    join();
    task_ = &task;
    ticket_of_index_zero_ = offered_ - first;
  }
  offered_ += count;
  if (sleepers_ > 0) {
    const std::lock_guard lock(mutex_);
    wake_.notify_all();
  }
}

void Workers::wait() {
  while (take_one(0)) {
  }
  waits_for_workers.store(true, std::memory_order_relaxed);
  while (finished_ != offered_) std::this_thread::yield();
  waits_for_workers.store(false, std::memory_order_relaxed);
}

void Workers::join() {
  wait();
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void Workers::run(u32 count, bool worth_sharing, const Task& task) {
  if (!worth_sharing || threads_.empty()) {
    for (u32 index = 0; index < count; ++index) task(index, 0);
    return;
  }
  const u64 parts = stretches_.size();
  for (u64 part = 0; part < parts; ++part)
    stretches_[part].first_and_end = count * part / parts << 32 | count * (part + 1) / parts;
  const Task claimed = [&](u32, u32 worker) { task(claim_index(worker), worker); };
  offer(claimed, 0, count);
  join();
}

/// There are as many tickets as indices, so whoever holds a ticket will find an index.
u32 Workers::claim_index(u32 worker) {
  for (u32 owner = worker;; owner = (owner + 1) % static_cast<u32>(stretches_.size())) {
    std::atomic<u64>& stretch = stretches_[owner].first_and_end;
    for (u64 seen = stretch; seen >> 32 < static_cast<u32>(seen);) {
      // A worker takes its own stretch from the front, and another worker's from the back.
      if (stretch.compare_exchange_weak(seen, owner == worker ? seen + (u64{1} << 32) : seen - 1)) {
        return static_cast<u32>(owner == worker ? seen >> 32 : seen - 1);
      }
    }
  }
}

bool Workers::take_one(u32 worker) {
  u64 ticket = taken_;
  do {
    if (ticket >= offered_) return false;
  } while (!taken_.compare_exchange_weak(ticket, ticket + 1));
  try {
    (*task_)(static_cast<u32>(ticket - ticket_of_index_zero_), worker);
  } catch (...) {
    const std::lock_guard lock(mutex_);
    failure_ = std::current_exception();
  }
  ++finished_;
  return true;
}

void Workers::serve(u32 worker) {
  // Waking a thread takes longer than the gaps between the phases of a frame, so a worker stays
  // alert for a moment before it sleeps.
  constexpr std::chrono::microseconds patience{200};
  using Clock = std::chrono::steady_clock;
  for (auto busy_at = Clock::now(); !stopping_;) {
    if (take_one(worker)) {
      busy_at = Clock::now();
    } else if (Clock::now() - busy_at < patience) {
      std::this_thread::yield();
    } else {
      std::unique_lock lock(mutex_);
      ++sleepers_;
      wake_.wait(lock, [this] { return stopping_ || taken_ < offered_; });
      --sleepers_;
    }
  }
}

}  // namespace vaquita::core
