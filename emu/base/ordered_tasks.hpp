#pragma once

#include <deque>
#include <functional>
#include <future>
#include <utility>

namespace vaquita {

/// Works on the pieces of an output beside the thread that makes them. Each piece has a first step,
/// which may run at the same time as any other, and a last step. The last steps run one at a time
/// and in order, and none runs after a step has thrown.
///
/// It waits for its threads when it ends, so declare it after all that the steps use.
class OrderedTasks {
 public:
  using LastStep = std::function<void()>;

  /// `add` waits while more than `most_pending` pieces are unfinished.
  explicit OrderedTasks(std::size_t most_pending) : most_pending_(most_pending) {}

  /// Throws what a step of an earlier piece has thrown, if that is known by now.
  void add(std::function<LastStep()> first_step) {
    auto task = [first = std::move(first_step),
                 previous = pending_.empty() ? Pending() : pending_.back()]() mutable {
      // The captures are let go of, or each piece would keep all the earlier ones alive.
      const Pending earlier = std::move(previous);
      const LastStep last = std::exchange(first, {})();
      if (earlier.valid()) earlier.get();
      last();
    };
    // If the system has no more threads, std::async leaves the work to this one.
    pending_.push_back(std::async(task).share());
    while (!pending_.empty() && (pending_.size() > most_pending_ || !is_running(pending_.front())))
      finish_oldest();
  }

  /// Returns when all the pieces are done, or throws what a step has thrown.
  void finish() {
    while (!pending_.empty()) finish_oldest();
  }

 private:
  using Pending = std::shared_future<void>;

  static bool is_running(const Pending& piece) {
    return piece.wait_for(std::chrono::seconds(0)) == std::future_status::timeout;
  }
  /// A piece that has failed stays, so that every later call fails too.
  void finish_oldest() {
    pending_.front().get();
    pending_.pop_front();
  }

  std::size_t most_pending_;
  std::deque<Pending> pending_;
};

}  // namespace vaquita
