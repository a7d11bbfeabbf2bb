#pragma once

#include "base/workers.hpp"
#include "gpu/command/chip_state.hpp"
#include "gpu/handoff/kernels.hpp"
#include "gpu/transform/scratch.hpp"

namespace vaquita::core {

/// Gathers draws into jobs, and starts each on the workers as soon as it is full, while the stream
/// is still being parsed.
class GeometryQueue {
 public:
  GeometryQueue(const Kernels& kernels, Workers& workers);

  void watch(const Watch& watch) { watch_ = watch; }
  /// The vertices must stay where they are until clear().
  void add(const VertexRun& draw);
  bool full() const { return closed_ >= most_jobs || estimated_bytes_ > most_bytes; }

  /// Whether a draw that is not yet transformed reads its attributes from main memory.
  bool reads_memory() const { return reads_memory_; }
  /// Whether such a draw will change what a vertex gets for an attribute that it lacks.
  bool changes_stand_ins(const FetchState& fetch, const TransformState& transform) const;
  bool changes_depth_plane() const { return changes_depth_plane_; }

  /// Transforms everything so far, and brings the chip's vertex history and depth plane up to
  /// date.
  void settle(ChipState& chip);
  /// Settles, and returns all the jobs with their bins ready to read.
  std::span<const std::unique_ptr<GeometryJob>> close(ChipState& chip);
  void clear();

  /// The work that the triangles binned so far stand for.
  u64 work() const { return work_; }

 private:
  static constexpr u32 job_vertices = 1024;
  static constexpr u32 most_jobs = 256;
  static constexpr std::size_t most_bytes = 32 << 20;

  GeometryJob& open_job();
  void run(GeometryJob& job, u32 worker);
  void remember_attributes(VertexHistory& history) const;

  const Kernels& kernels_;
  Workers& workers_;
  Watch watch_;
  std::vector<GeometryScratch> scratch_;
  /// It never grows, since workers read it. The draw that fills the queue can take 90 more jobs.
  std::vector<std::unique_ptr<GeometryJob>> jobs_{most_jobs + 128};
  Workers::Task task_;
  alignas(128) std::atomic<u64> work_ = 0;

  // The rest belongs to the thread that parses.
  alignas(128) u32 closed_ = 0;
  u32 settled_ = 0;
  bool is_open_ = false;
  std::size_t estimated_bytes_ = 0;

  std::vector<VertexRun> unsettled_draws_;
  bool reads_memory_ = false;
  bool changes_depth_plane_ = false;
  bool changes_normals_ = false;
  u32 changed_colors_ = 0;
};

}  // namespace vaquita::core
