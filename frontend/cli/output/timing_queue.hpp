#pragma once

#include <deque>
#include <vaquita/gpu/timing.hpp>

#include "cli/output/packed_queue.hpp"

namespace vaquita::cli {

/// Keeps draws and copies, in a tenth of their own size, until their frame is reported. They cannot
/// be reported as they come, since only the frame's end tells how much of a draw was drawn over.
class TimingQueue final : public TimingSink {
 public:
  /// `name` is the source's, for an error.
  explicit TimingQueue(std::string name) : name_(std::move(name)) {}

  // Each takes the next one of a frame, and counts its number and offset from that frame's start.
  DrawTiming take_draw(const FrameTiming& frame);
  CopyTiming take_copy(const FrameTiming& frame);

 private:
  void on_draw(const DrawTiming& draw) override;
  void on_copy(const CopyTiming& copy) override;
  void on_pixels_kept(u64 draw, u64 pixels) override;
  void check_limit() const;

  std::string name_;
  PackedQueue<DrawTiming> draws_;
  PackedQueue<CopyTiming> copies_;
  std::deque<u64> pixels_kept_;  ///< For each of `draws_`.
  u64 last_draw_ = 0;
};

}  // namespace vaquita::cli
