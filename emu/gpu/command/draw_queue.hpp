#pragma once

#include "gpu/command/geometry_queue.hpp"
#include "gpu/command/observer_list.hpp"
#include "gpu/command/state_compiler.hpp"
#include "gpu/raster/tile_job.hpp"

namespace vaquita::core {

/// Queues draws, and when something needs the EFB, has the workers draw them tile by tile.
class DrawQueue {
 public:
  DrawQueue(ChipState& chip, Memory& memory, const ObserverList& observers,
            const GpuOptions& options);
  ~DrawQueue();

  StateCompiler& compiler() { return compiler_; }
  Workers& workers() { return workers_; }
  const Kernels& kernels() const { return kernels_; }

  /// Returns the ranges that it found to lie outside memory.
  std::span<const MemoryRange> draw(const command::Draw& draw);
  /// Makes sure that nothing queued will read main memory later.
  void stop_reading_memory();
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
  Readings& readings() { return readings_; }
  VertexTrace trace_vertex(const command::Draw& draw, u32 vertex);

  /// Counts towards the work limit. Once a frame is past that, its triangles are no longer drawn.
  void charge(u64 work) { work_ += work; }
  bool overworked() const { return work_ + geometry_.work() > work_limit_; }
  void begin_frame() { work_ = 0; }

 private:
  struct Worker {
    TileScratch scratch;
    RasterCounters meter;

    explicit Worker(Readings& readings) : meter(readings) {}
  };
  using Jobs = std::span<const std::unique_ptr<GeometryJob>>;

  VertexRun keep_vertices(const command::Draw& draw);
  void find_overruns(const VertexRun& draw, const FetchState& fetch);
  void settle();
  void draw_tiles(Jobs jobs);
  void report(Jobs jobs);
  bool metered() const { return watch_.activity || watch_.tallies; }

  ChipState& chip_;
  Memory& memory_;
  const ObserverList& observers_;
  const Kernels& kernels_;
  u64 work_limit_;
  u64 work_ = 0;
  Watch watch_;
  Readings readings_;
  std::vector<std::unique_ptr<Worker>> worker_states_;
  Workers workers_;
  StateCompiler compiler_;
  GeometryQueue geometry_;

  std::optional<Clear> clear_;
  u32 queued_draws_ = 0;
  std::vector<MemoryRange> overruns_;
  std::vector<u32> busy_tiles_;
  std::vector<DrawActivity> activities_;
  std::vector<FragmentTrace> fragment_traces_;
};

}  // namespace vaquita::core
