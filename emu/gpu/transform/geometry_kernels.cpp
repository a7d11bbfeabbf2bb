// Takes a geometry job through the steps of the transform unit and set-up.
#include "gpu/transform/geometry_kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace vaquita::core::HWY_NAMESPACE {
namespace {

// A run's state and vertices are in the cache of the core that parsed them, so they are prefetched
// this many runs before their turn, and this far back from the state.
constexpr std::ptrdiff_t run_lookahead = 3;
constexpr std::ptrdiff_t parts_reach = 7 * cache_line_size;

/// Whether a run's faces can go through run_faces together with those of an earlier run.
bool goes_with(const VertexRun& run, const VertexRun& earlier) {
  const u32 size = face_size(run.primitive);
  if (size != face_size(earlier.primitive)) return false;
  // Lines and points are widened under one state.
  return run.state == earlier.state ||
         (size == 3 && run.state->setup == earlier.state->setup &&
          run.state->transform->varyings == earlier.state->transform->varyings);
}

/// Takes faces from eye space to the bins.
void run_faces(GeometryJob& job, GeometryScratch& scratch, u32 size) {
  const DrawState& state = *scratch.groups[0].state;
  const SetupState& setup = *state.setup;
  std::optional<TriangleReporter> reporter;
  if (job.counts_wanted || job.traces_wanted || job.edges_wanted)
    reporter.emplace(job, scratch, state, size);
  project_vertices(scratch, setup);
  map_to_viewport(scratch, setup, 0);
  const bool out_of_view = find_corners(scratch, 0);

  if (reporter) reporter->projected(out_of_view);
  if (out_of_view) {
    const u32 first_cut = scratch.clip.size();
    clip_faces(scratch, setup, size);
    map_to_viewport(scratch, setup, first_cut);
    find_corners(scratch, first_cut);
  }
  if (size < 3) {
    const u32 first_widened = scratch.clip.size();
    widen_faces(scratch, state, size);
    find_corners(scratch, first_widened);
  }
  wrap_cylindrical_faces(scratch);
  set_up_triangles(scratch, setup, size == 3 ? setup.cull : Cull::none, job,
                   reporter ? &*reporter : nullptr);
  if (reporter) reporter->finish();
}

}  // namespace

void run_geometry(GeometryJob& job, GeometryScratch& scratch) {
  job.bins.prefetch_start();
  // As many runs as possible go through each step together, so that small draws fill the vectors.
  const auto end = job.waiting.end();
  for (auto run = job.waiting.begin(); run != end;) {
    const VertexRun& first = *run;
    const auto takes_next = [&] {
      return run != end && goes_with(*run, first) &&
             scratch.sources.size() + run->count <= most_vertices_at_once;
    };
    scratch.clear(first.state->transform->varyings.count());
    do {
      StateGroup group{run->state, run->origin.draw};
      do {
        if (end - run > run_lookahead) prefetch_with_parts(run[run_lookahead].state, parts_reach);
        group.last_draw = run->origin.draw;
        assemble(*run++, scratch);
      } while (run != end && run->state == group.state && takes_next());
      transform_vertices(scratch, *group.state, nullptr);
      scratch.groups.push_back(group);
    } while (takes_next());
    run_faces(job, scratch, face_size(first.primitive));
  }
  job.waiting.clear();
}

std::vector<VertexTrace> trace_vertices(const DrawState& state, const u8* vertices, u32 count) {
  std::vector<VertexTrace> traces(count);
  GeometryScratch scratch;
  for (VertexTrace& trace : traces) {
    scratch.clear(state.transform->varyings.count());
    scratch.sources.push_back(vertices);
    transform_vertices(scratch, state, &trace);
    project_vertices(scratch, *state.setup);
    map_to_viewport(scratch, *state.setup, 0);
    trace.clip = scratch.clip[0];
    std::copy_n(scratch.screen[0].begin(), 3, trace.screen.begin());
    vertices += state.fetch->layout.size;
  }
  return traces;
}

}  // namespace vaquita::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
