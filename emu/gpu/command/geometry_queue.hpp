// Gathers draws into geometry jobs, and starts each job on the workers as soon as it is full, while
// the stream is still being parsed.
//
// Only the thread that parses calls this class. A job belongs to that thread while it is open, and
// to some worker from when it is offered until the next join. These things must hold:
//   - Jobs are numbered in the order of the stream, and where one ends depends only on the draws,
//     not on the threads.
//   - Jobs read vertex arrays straight from main memory, so finish_transforms() has to come before
//     anything can write to memory.
//   - Jobs run in any order, so a draw that needs what earlier ones leave behind (a remembered
//     normal or colour, or the plane for z-freeze) has to wait for finish_transforms() too.
#pragma once

#include "base/workers.hpp"
#include "gpu/command/chip_state.hpp"
#include "gpu/handoff/kernels.hpp"
#include "gpu/transform/scratch.hpp"

namespace vaquita::core {

class GeometryQueue {
 public:
  GeometryQueue(const Kernels& kernels, Workers& workers, u64 work_limit);

  void watch(const Watch& watch) { watch_ = watch; }
  /// The vertices must stay where they are until clear().
  void add(const VertexRun& draw);
  bool full() const { return closed_ >= most_jobs || estimated_bytes_ > most_bytes; }

  /// Whether a draw that is not yet transformed reads its attributes from main memory.
  bool reads_memory() const { return reads_memory_; }
  /// Whether such a draw will change what a vertex gets for an attribute that it lacks.
  bool changes_remembered(const FetchState& fetch, const TransformState& transform) const;
  bool changes_depth_plane() const { return changes_depth_plane_; }

  /// Transforms everything so far, and brings the chip's vertex history and depth plane up to
  /// date.
  void finish_transforms(ChipState& chip);
  /// Finishes the transforms, and returns all the jobs with their bins ready to read.
  GeometryJobs close(ChipState& chip);
  void clear();

  /// The pixel work of the triangles that were binned up to the last finish_transforms(), in the
  /// units of GpuOptions::work_limit.
  u64 work() const { return work_; }

 private:
  static constexpr u32 job_vertices = 2048;
  static constexpr u32 most_jobs = 128;
  static constexpr std::size_t most_bytes = 32 << 20;

  GeometryJob& open_job();
  void run_closed_job(GeometryJob& job, u32 worker);
  VertexInputs vertex_of(const VertexRun& draw, u32 number) const;
  void remember_normals(VertexHistory& history) const;
  void remember_colors(VertexHistory& history) const;

  const Kernels& kernels_;
  Workers& workers_;
  Watch watch_;
  std::vector<GeometryScratch> scratch_;
  /// It never grows, since workers read it. There is room for the draw that fills the queue, which
  /// may have 65535 vertices.
  std::vector<std::unique_ptr<GeometryJob>> jobs_{most_jobs + 2 * (0x1'0000 / job_vertices)};
  Workers::Task task_;
  u64 work_limit_;
  alignas(128) std::atomic<u64> work_of_closed_jobs_ = 0;  ///< Workers add to it as they go.

  // Workers read the members above, and never those below, which get a cache line of their own.
  alignas(128) u32 closed_ = 0;  ///< How many jobs have been offered. The open job is the next.
  u32 finished_ = 0;             ///< How many of those finish_transforms() has waited for.
  u64 work_ = 0;
  bool is_open_ = false;
  std::size_t estimated_bytes_ = 0;

  // The draws since the last finish_transforms(), and what they do.
  std::vector<VertexRun> pending_draws_;
  bool reads_memory_ = false;
  bool changes_depth_plane_ = false;
  bool changes_normals_ = false;
  u32 changed_colors_ = 0;  ///< A bit for each colour input.
};

}  // namespace vaquita::core
