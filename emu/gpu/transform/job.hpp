// A geometry job: about two thousand vertices, from one draw or many, that one thread turns into
// binned triangles.
#pragma once

#include <vaquita/gpu/traces.hpp>

#include "gpu/handoff/bins.hpp"
#include "gpu/handoff/draw_state.hpp"
#include "gpu/transform/setup_state.hpp"
#include "gpu/transform/transform_constants.hpp"
#include "gpu/transform/transform_state.hpp"

namespace vaquita::core {

/// Consecutive vertices of a draw, which make whole primitives.
struct VertexRun {
  static constexpr u32 most_vertices = 384;

  const DrawState* state = nullptr;
  const u8* vertices = nullptr;
  const u8* hub = nullptr;  ///< The draw's first vertex. In a fan it replaces the run's first.
  u32 count = 0;
  Primitive primitive{};
  Origin origin;  ///< Of the first primitive.
};

/// Cuts a draw into runs, and calls `take` with each.
void split_draw(VertexRun whole, auto&& take) {
  // Every kind of primitive ends on a multiple of 12 vertices, and a strip's winding repeats there.
  constexpr u32 step = VertexRun::most_vertices - 12;
  // By Primitive: the vertices that a run shares with the next, and the faces that a step makes.
  constexpr std::array<u32, 8> overlaps{0, 0, 0, 2, 2, 0, 1, 0};
  constexpr std::array<u32, 8> primitives{step / 2, step / 2, step / 3, step,
                                          step,     step / 2, step,     step};
  const auto kind = static_cast<u32>(whole.primitive);
  while (whole.count > VertexRun::most_vertices) {
    VertexRun run = whole;
    run.count = step + overlaps[kind];
    take(run);
    whole.vertices += step * whole.state->fetch->layout.size;
    whole.count -= step;
    whole.origin.primitive += static_cast<u16>(primitives[kind]);
  }
  take(whole);
}

/// What became of one draw's triangles.
struct GeometryCounts {
  u32 draw = 0;
  u32 triangles = 0;
  u32 rejected = 0;
  u32 culled = 0;
  u32 clipped = 0;
  u32 scissored = 0;
  u32 planes_crossed = 0;
  u32 clipped_vertices = 0;

  void add_to(DrawActivity& activity) const {
    activity.triangles += triangles;
    activity.rejected += rejected;
    activity.culled += culled;
    activity.clipped += clipped;
    activity.scissored += scissored;
    activity.planes_crossed += planes_crossed;
    activity.clipped_vertices += clipped_vertices;
  }
};

struct alignas(128) GeometryJob {
  Buffer<VertexRun> waiting;
  u32 vertex_count = 0;
  bool counts_wanted = false;
  bool traces_wanted = false;
  bool edges_wanted = false;
  std::optional<Point> traced_pixel;

  Bins bins;
  u64 work = 0;                          ///< In the units of GpuOptions::work_limit.
  std::optional<DepthPlane> last_plane;  ///< For z-freeze.
  std::vector<GeometryCounts> counts;
  std::vector<TriangleTrace> traces;  ///< With `draw` counted from the start of the queue.
  std::vector<OutlineEdge> edges;

  void reset(bool with_counts, bool with_traces, bool with_edges) {
    vertex_count = 0;
    counts_wanted = with_counts;
    traces_wanted = with_traces;
    edges_wanted = with_edges;
    bins.clear();
    last_plane.reset();
    counts.clear();
    traces.clear();
    edges.clear();
  }
};

/// In the order of the stream.
using GeometryJobs = std::span<const std::unique_ptr<GeometryJob>>;

}  // namespace vaquita::core
