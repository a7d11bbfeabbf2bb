// The units as in-order servers, each with a bounded queue in front of it.
//
// A job is not followed item by item. Its items are taken to be alike, so it flows through the
// units like a fluid, and scheduling a million quads costs no more than scheduling one.
#pragma once

#include <concepts>
#include <vaquita/gpu/timing.hpp>

#include "gpu/timing/fifo.hpp"

namespace vaquita::timing {

/// Processors convert a signed number in one instruction, and an unsigned one in many.
inline double real(u64 count) { return static_cast<double>(static_cast<s64>(count)); }

/// A length of time, and the part of it that rests on no guess.
struct Clocks {
  double all = 0;
  double sourced = 0;

  Clocks& operator+=(Clocks other) { return *this = {all + other.all, sourced + other.sourced}; }
  friend Clocks operator+(Clocks a, Clocks b) { return a += b; }
  friend Clocks operator*(Clocks each, double count) {
    return {each.all * count, each.sourced * count};
  }
  friend Clocks operator*(Clocks each, std::integral auto count) { return each * real(count); }
};

/// Rounds a time, which is never negative.
inline u64 whole(double clocks) { return static_cast<u64>(static_cast<s64>(2 * clocks) + 1) / 2; }

/// A draw, a copy, or a run of register writes.
struct Job {
  PerUnit<Clocks> busy;
  PerUnit<u64> items;  ///< The lines, bytes, vertices, triangles or quads that each unit takes.
  /// The units from this one on are emptied before the job, and take nothing new until it is over.
  std::optional<Unit> fence;
};

/// When each unit starts and ends a job.
struct Schedule {
  PerUnit<double> start;
  PerUnit<double> end;
};

class Pipeline {
 public:
  explicit Pipeline(const TimingConstants& constants);

  Schedule run(const Job& job);
  /// No command arrives before this time.
  void wait_until(double time) { free_[Unit::memory] = std::max(free_[Unit::memory], time); }
  double free_at(Unit unit) const { return free_[unit]; }

 private:
  /// Remembers when a unit took its latest items, which is when they made room for others.
  class Queue {
   public:
    Queue() = default;
    explicit Queue(double capacity) : capacity_(capacity) {}

    double capacity() const { return capacity_; }
    /// The unit takes `items` evenly from `start` to `end`. Returns when the last one got in, if it
    /// came to the queue at `ready`.
    double pass(double items, double start, double end, double ready);

   private:
    /// One job's items, on their way into the unit.
    struct Passage {
      double items = 0;
      double start = 0;
      double end = 0;
    };

    double capacity_ = 1;
    double held_ = 0;
    Fifo<Passage> passages_;
  };

  PerUnit<double> free_;  ///< When each unit can take its next job.
  PerUnit<Queue> queues_;
};

}  // namespace vaquita::timing
