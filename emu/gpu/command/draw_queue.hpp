// Queues draws, and when something needs the EFB, has the workers draw them.
//
//   draw()    keeps the vertices, compiles the state, and adds both to the GeometryQueue, whose
//             workers transform and bin triangles while the stream is still being read;
//   finish()  waits for those, has the workers draw the screen tiles, and tells the observers.
//
// A thread draws all of a screen tile's triangles in the order of submission, and no two threads
// share a tile, so the picture does not depend on the number of threads. Nor does it depend on when
// finish() is called, and anyone may call it between any two commands.
//
// Only the thread that drives the Gpu calls this class. A queued draw refers to nothing that the
// stream can change, but for vertex arrays in main memory: see stop_reading_memory().
#pragma once

#include "gpu/command/geometry_queue.hpp"
#include "gpu/command/report_collector.hpp"
#include "gpu/command/state_compiler.hpp"
#include "gpu/command/work_count.hpp"

namespace vaquita::core {

class DrawQueue {
 public:
  DrawQueue(ChipState& chip, Memory& memory, const ObserverList& observers,
            const GpuOptions& options);
  ~DrawQueue();

  StateCompiler& compiler() { return compiler_; }
  TextureMaps& textures() { return textures_; }
  Workers& workers() { return workers_; }
  const Kernels& kernels() const { return kernels_; }

  /// Returns the ranges that it found to lie outside memory.
  std::span<const MemoryRange> draw(const command::Draw& draw);
  /// Makes sure that nothing queued will read main memory later.
  void stop_reading_memory();
  /// Draws what is queued, and reports on it to the observers.
  void finish();
  /// Gives the EFB its further samples, if the registers now call for them.
  void require_samples();
  /// Runs the copy that the registers describe, all but its clear. The queue must be empty.
  void copy();
  /// Queues a clear. The queue must be empty.
  void clear(Rect area) { clear_.emplace(chip_.registers(), area); }

  /// Call it, with the queue empty, when the chip's whole state has been replaced.
  void restart();
  /// Call it, with the queue empty, when the observers have changed.
  void watch(const Watch& watch);
  ScreenRecords& records() { return reports_.records(); }
  Rect take_drawn_area();
  std::vector<VertexTrace> trace_vertices(const command::Draw& draw, u32 first, u32 count);

  WorkCount& work() { return work_; }
  /// Brings the count of work up to date. Only the stream may decide when: see WorkCount.
  void count_pixels();
  /// Starts the count of work again. The queue must hold no draws.
  void begin_frame();

 private:
  VertexRun keep_vertices(const command::Draw& draw);
  void check_arrays(const VertexRun& draw, const FetchState& fetch);
  void finish_transforms();
  void draw_tiles(GeometryJobs jobs);
  void advance_tiles(GeometryJobs jobs);

  ChipState& chip_;
  Memory& memory_;
  const ObserverList& observers_;
  const Kernels& kernels_;
  WorkCount work_;
  Workers workers_;
  TextureMaps textures_;
  StateCompiler compiler_;
  GeometryQueue geometry_;
  ReportCollector reports_;
  std::vector<std::unique_ptr<TileScratch>> scratch_;  ///< One for each worker.

  std::optional<Clear> clear_;               ///< It comes before the queued draws.
  std::vector<MemoryRange> outside_memory_;  ///< Of the latest draw.
  std::vector<TileProgress> busy_tiles_;
  Rect drawn_area_;  ///< Round the tiles that have been busy since take_drawn_area().
};

}  // namespace vaquita::core
