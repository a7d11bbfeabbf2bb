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
    if (busy_[unit].all == 0) spans_[unit].start = whole(schedule.start[unit]);
    spans_[unit].end = whole(schedule.end[unit]);
    busy_[unit] += job.busy[unit];
  }
}

void FrameProfiler::charge(Charge& charge, u64 now) {
  double sourced = 0;
  for (const Unit unit : PerUnit<Clocks>::keys) {
    UnitSpan& span = spans_[unit];
    span.busy = std::min(whole(busy_[unit].all), span.end - span.start);
    sourced = std::max(sourced, busy_[unit].sourced);
  }
  const u64 cycles = uncharged(now);
  charge = {charged_up_to_, cycles, cycles - std::min(cycles, whole(sourced) + idle_), spans_};
  extend(open_, charge);
  charged_up_to_ = now;
  idle_ = 0;
  busy_ = {};
  spans_ = {};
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
  earlier_writers_ = {};

  // The lists keep their room for the next frame.
  static_cast<Charge&>(open_) = {};
  open_.draws.clear();
  open_.copies.clear();
}

void FrameProfiler::fill_in_writers(Grid<u32>& last_writers, Rect area, bool cleared) {
  if (earlier_writers_.pixels.empty()) return;
  for (int y = 0; y < area.height(); ++y) {
    for (int x = 0; x < area.width(); ++x) {
      u32& earlier = earlier_writers_.at(area.left + x, area.top + y);
      if (last_writers.at(x, y) == 0) last_writers.at(x, y) = earlier;
      if (cleared) earlier = 0;
    }
  }
}

void FrameProfiler::keep_last_writers(Grid<u32> last_writers) {
  fill_in_writers(last_writers, last_writers.bounds(), false);
  earlier_writers_ = std::move(last_writers);
}

void FrameProfiler::count_kept_pixels(Grid<u32> last_writers, Rect area, bool cleared,
                                      TimingSink* sink) {
  fill_in_writers(last_writers, area, cleared);
  // A writer is one more than its draw's number, and 0 is none.
  const auto first_writer = static_cast<u32>(first_open_draw_ + 1);
  const std::vector<u32>& writers = last_writers.pixels;
  for (auto run = writers.begin(); run != writers.end();) {
    const u32 writer = *run;
    const auto next = std::find_if(run, writers.end(), [&](u32 other) { return other != writer; });
    const u32 index = writer - first_writer;
    const auto pixels = static_cast<u64>(next - run);
    if (writer != 0 && index < open_.draws.size()) {
      DrawTiming& draw = open_.draws[index];
      draw.pixels_kept = std::min(draw.pixels_written, draw.pixels_kept + pixels);
    } else if (writer != 0 && index < open_.draw_count && sink != nullptr) {
      sink->on_pixels_kept(first_open_draw_ + index, pixels);
    }
    run = next;
  }
}

}  // namespace vaquita::timing
