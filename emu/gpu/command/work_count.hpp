// Counts a frame's work against GpuOptions::work_limit, so that no stream can hang the host.
//
// The error has to come at the same command on every run, with any number of threads, and whoever
// is watching. Most work is known as soon as a command is read. The pixels that triangles cover are
// known only once workers have set them up, and when that happens depends on all those things. So
// pixels join the count only at checkpoints that the stream itself fixes: each copy, each write to
// the bounding box, the end of the stream, and every 2^18 vertices of a frame.
//
// Between checkpoints the queue may be drawn for other reasons. Its triangles are then skipped if
// the frame is already past the limit, which bounds the time, and the next checkpoint raises the
// error.
#pragma once

#include <vaquita/base/types.hpp>

namespace vaquita::core {

class WorkCount {
 public:
  // What things cost. The unit is about one pixel through one TEV stage.
  static constexpr u64 per_vertex = 64;
  static constexpr u64 per_listed_command = 16;  ///< In a display list, besides 1 for each byte.
  static constexpr u64 per_copied_pixel = 4;
  static constexpr u64 per_wait = 2048;  ///< For a command that needs the queue drawn first.

  explicit WorkCount(u64 limit) : limit_(limit) {}

  /// The queue must hold no draws.
  void begin_frame() { *this = WorkCount(limit_); }

  void add(u64 work) { of_commands_ += work; }
  void add_vertices(u32 count) {
    add(per_vertex * count);
    unchecked_vertices_ += count;
  }
  /// The queue, whose triangles stand for this much work, is about to be drawn. Says whether to
  /// draw them.
  bool add_drawn_pixels(u64 work) {
    of_drawn_pixels_ += work;
    return of_commands_ + of_drawn_pixels_ <= limit_;
  }

  bool checkpoint_due() const { return unchecked_vertices_ >= vertices_per_checkpoint; }
  /// `queued_pixels` is the work of all the triangles that are still queued.
  void checkpoint(u64 queued_pixels) {
    of_checked_pixels_ = of_drawn_pixels_ + queued_pixels;
    unchecked_vertices_ = 0;
  }

  bool exceeded() const { return of_commands_ + of_checked_pixels_ > limit_; }

 private:
  /// A checkpoint waits for the workers. The geometry queue fills about this often anyway.
  static constexpr u32 vertices_per_checkpoint = 1 << 18;

  u64 limit_;
  u64 of_commands_ = 0;
  u64 of_drawn_pixels_ = 0;
  u64 of_checked_pixels_ = 0;  ///< Drawn or not, as of the latest checkpoint.
  u32 unchecked_vertices_ = 0;
};

}  // namespace vaquita::core
