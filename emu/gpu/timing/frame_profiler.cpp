#include "gpu/timing/frame_profiler.hpp"

namespace vaquita::timing {
namespace {

/// Extends a stretch of time by the one that follows it.
void extend(Charge& total, const Charge& next) {
  if (total.cycles == 0) total.start = next.start;
  total.cycles += next.cycles;
  total.guessed_cycles += next.guessed_cycles;
  for (const Unit unit : PerUnit<UnitSpan>::keys) {
    UnitSpan& span = total.units[unit];
    const UnitSpan& more = next.units[unit];
    if (more.busy != 0)
      span = {span.busy == 0 ? more.start : span.start, more.end, span.busy + more.busy};
  }
}

}  // namespace

void FrameProfiler::add_job(const Job& job, const Schedule& schedule) {
  for (const Unit unit : PerUnit<Clocks>::keys) {
    if (job.busy[unit].all == 0) continue;
    if (busy_[unit].all == 0) times_.start[unit] = schedule.start[unit];
    times_.end[unit] = schedule.end[unit];
    busy_[unit] += job.busy[unit];
  }
}

void FrameProfiler::charge(Charge& charge, u64 now) {
  double sourced = 0;
  for (const Unit unit : PerUnit<Clocks>::keys) {
    const Clocks busy = std::exchange(busy_[unit], {});
    if (busy.all == 0) continue;
    const u64 start = whole(times_.start[unit]);
    const u64 end = whole(times_.end[unit]);
    charge.units[unit] = {start, end, std::min(whole(busy.all), end - start)};
    sourced = std::max(sourced, busy.sourced);
  }
  charge.start = charged_up_to_;
  charge.cycles = uncharged(now);
  charge.guessed_cycles = charge.cycles - std::min(charge.cycles, whole(sourced) + idle_);
  extend(open_, charge);
  charged_up_to_ = now;
  idle_ = 0;
}

void FrameProfiler::add_draw(const DrawTiming& draw, TimingSink* sink) {
  sink != nullptr ? sink->on_draw(draw) : open_.draws.push_back(draw);
  if (open_.draw_count++ == 0) first_open_draw_ = draw.draw;
}

void FrameProfiler::charge_copy(const CopyPlan& copy, u64 offset, u64 now, TimingSink* sink) {
  CopyTiming timing;
  charge(timing, now);
  timing.offset = offset;
  timing.source = copy.source;
  timing.to_xfb = copy.control.to_xfb;
  sink != nullptr ? sink->on_copy(timing) : open_.copies.push_back(timing);
  ++open_.copy_count;
}

void FrameProfiler::begin_frame(StreamPosition start) {
  static_cast<Charge&>(frame_) = {};
  frame_.position = start;
  frame_.draw_count = frame_.copy_count = 0;
  frame_.draws.clear();
  frame_.copies.clear();
  frame_.counters = {};
}

void FrameProfiler::end_pass(const EventCounts& totals) {
  for (DrawTiming& draw : open_.draws) {
    const StreamPosition in_frame = StreamPosition{draw.offset, draw.draw}.since(frame_.position);
    draw.offset = in_frame.offset;
    draw.draw = in_frame.draw;
  }
  for (CopyTiming& copy : open_.copies)
    copy.offset = StreamPosition{copy.offset}.since(frame_.position).offset;

  if (frame_.copy_count == 0) {
    static_cast<Charge&>(frame_) = open_;
    std::swap(frame_.draws, open_.draws);
  } else {
    extend(frame_, open_);
    frame_.draws.insert(frame_.draws.end(), open_.draws.begin(), open_.draws.end());
  }
  frame_.draw_count += std::exchange(open_.draw_count, 0);
  frame_.copy_count += std::exchange(open_.copy_count, 0);
  frame_.copies.insert(frame_.copies.end(), open_.copies.begin(), open_.copies.end());
  for (const Event event : EventCounts::keys)
    frame_.counters[event] += totals[event] - totals_before_[event];
  totals_before_ = totals;

  // The lists keep their room for the next frame.
  static_cast<Charge&>(open_) = {};
  open_.draws.clear();
  open_.copies.clear();
}

void FrameProfiler::add_kept_pixels(std::span<const core::WriterCount> counts, TimingSink* sink) {
  for (const core::WriterCount count : counts) {
    // A writer is one more than its draw's number.
    const u32 index = count.writer - static_cast<u32>(first_open_draw_ + 1);
    if (index < open_.draws.size()) {
      DrawTiming& draw = open_.draws[index];
      draw.pixels_kept = std::min(draw.pixels_written, draw.pixels_kept + count.pixels);
    } else if (index < open_.draw_count && sink != nullptr) {
      sink->on_pixels_kept(first_open_draw_ + index, count.pixels);
    }
  }
}

}  // namespace vaquita::timing
