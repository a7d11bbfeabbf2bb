// Charges the time to draws and copies, and gathers those into frames.
#pragma once

#include <utility>
#include <vaquita/base/image.hpp>

#include "gpu/timing/costs.hpp"

namespace vaquita::timing {

class Ledger {
 public:
  explicit Ledger(double clock_hz) { frame_.clock_hz = open_.clock_hz = clock_hz; }

  /// Every job is entered. The next draw or copy is charged for all since the last.
  void enter(const Job& job, const Schedule& schedule);
  /// The pipeline stood empty this long.
  void enter_idle(u64 cycles) { idle_ += cycles; }
  /// Cycles up to `now` that nothing has been charged for.
  u64 owed(u64 now) const { return now - charged_up_to_; }
  DrawTiming& charge_draw(u64 now);
  void charge_copy(const CopyPlan& copy, u64 offset, u64 now);

  /// Credits draws with the pixels of theirs that a copy is about to read.
  void credit_pixels(Grid<u32> last_writers, Rect area, bool cleared);
  /// A Gpu that restores a snapshot knows no last writers, so the snapshot's Ledger keeps them.
  void inherit(Grid<u32> last_writers);
  bool has_open_draws() const { return !open_.draws.empty(); }

  void begin_frame(StreamPosition start);
  /// Adds the work since the display copy before to the frame.
  void end_pass(const EventCounts& totals);
  const FrameTiming& frame() const { return frame_; }

 private:
  void charge(Charge& charge, u64 now);
  void fill_in_writers(Grid<u32>& last_writers, Rect area, bool cleared);

  u64 charged_up_to_ = 0;
  u64 idle_ = 0;
  PerUnit<Clocks> busy_;
  PerUnit<UnitSpan> spans_;

  FrameTiming open_;  ///< The work since the latest display copy, by its positions in the stream.
  FrameTiming frame_;
  EventCounts totals_before_;
  Grid<u32> inherited_writers_;
};

}  // namespace vaquita::timing
