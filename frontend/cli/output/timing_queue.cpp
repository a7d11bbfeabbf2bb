#include "cli/output/timing_queue.hpp"

#include <fmt/format.h>

#include <vaquita/base/error.hpp>

namespace vaquita::cli {

void TimingQueue::check_limit() const {
  constexpr std::size_t most_waiting = 5'000'000;
  if (draws_.size() + copies_.size() < most_waiting) return;
  throw Error(fmt::format("{}: a frame has more draws and copies than the profiler's limit of {}",
                          name_, most_waiting));
}

void TimingQueue::on_draw(const DrawTiming& draw) {
  check_limit();
  draws_.push_back(draw);
  pixels_kept_.push_back(0);
  last_draw_ = draw.draw;
}

void TimingQueue::on_copy(const CopyTiming& copy) {
  check_limit();
  copies_.push_back(copy);
}

void TimingQueue::on_pixels_kept(u64 draw, u64 pixels) {
  pixels_kept_.at(pixels_kept_.size() - 1 - (last_draw_ - draw)) += pixels;
}

DrawTiming TimingQueue::take_draw(const FrameTiming& frame) {
  DrawTiming draw = draws_.pop_front();
  draw.pixels_kept = std::min(draw.pixels_written, draw.pixels_kept + pixels_kept_.front());
  pixels_kept_.pop_front();
  const StreamPosition in_frame = StreamPosition{draw.offset, draw.draw}.since(frame.position);
  draw.offset = in_frame.offset;
  draw.draw = in_frame.draw;
  return draw;
}

CopyTiming TimingQueue::take_copy(const FrameTiming& frame) {
  CopyTiming copy = copies_.pop_front();
  copy.offset = StreamPosition{copy.offset}.since(frame.position).offset;
  return copy;
}

}  // namespace vaquita::cli
