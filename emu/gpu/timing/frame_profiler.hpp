// Charges the time to draws and copies, and gathers those into frames.
#pragma once

#include <utility>

#include "gpu/probes/writer_counter.hpp"
#include "gpu/timing/costs.hpp"

namespace vaquita::timing {

class FrameProfiler {
 public:
  explicit FrameProfiler(double clock_hz) { frame_.clock_hz = open_.clock_hz = clock_hz; }

  /// Call it for every job. A draw or copy is charged for all the jobs since the draw or copy
  /// before it.
  void add_job(const Job& job, const Schedule& schedule);
  /// The pipeline stood empty this long.
  void add_idle(u64 cycles) { idle_ += cycles; }
  /// Cycles up to `now` that nothing has been charged for.
  u64 uncharged(u64 now) const { return now - charged_up_to_; }
  /// Charges all those cycles to a draw. `charge` must be empty.
  void charge(Charge& charge, u64 now);

  // Wherever there is a `sink`, draws and copies go to it and not into the frame's lists.

  void add_draw(const DrawTiming& draw, TimingSink* sink);
  void charge_copy(const CopyPlan& copy, u64 offset, u64 now, TimingSink* sink);
  /// A copy is about to read these pixels, so they count as kept for the draws that wrote them.
  void add_kept_pixels(std::span<const core::WriterCount> counts, TimingSink* sink);
  bool has_open_draws() const { return open_.draw_count != 0; }

  void begin_frame(StreamPosition start);
  /// Call it after a display copy. It adds the work since the previous one to the frame.
  void end_pass(const EventCounts& totals);
  const FrameTiming& frame() const { return frame_; }
  FrameTiming take_frame() { return std::move(frame_); }

 private:
  u64 charged_up_to_ = 0;
  // These three are about the time since then.
  u64 idle_ = 0;
  PerUnit<Clocks> busy_;
  Schedule times_;  ///< When each unit that has been busy began, and when it ended.

  FrameTiming open_;  ///< The work since the latest display copy, by its positions in the stream.
  u64 first_open_draw_ = 0;
  FrameTiming frame_;
  EventCounts totals_before_;
};

}  // namespace vaquita::timing
