// Takes a geometry job through the steps of the transform unit and set-up.
#include "gpu/transform/geometry_kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace vaquita::core::HWY_NAMESPACE {
namespace {

void run_faces(GeometryJob& job, GeometryScratch& scratch, const DrawState& state, u32 size) {
  const SetupState& setup = *state.setup;
  transform_vertices(scratch, state, nullptr);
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
  set_up_triangles(scratch, state, size == 3 ? setup.cull : Cull::none, job,
                   reporter ? &*reporter : nullptr);
  if (reporter) reporter->finish();
}

}  // namespace

void run_geometry(GeometryJob& job, GeometryScratch& scratch) {
  job.bins.prefetch_start();
  // Runs with the same state go through together, so that small draws still fill the vectors.
  for (auto run = job.waiting.begin(); run != job.waiting.end();) {
    const DrawState& state = *run->state;
    const u32 size = face_size(run->primitive);
    scratch.clear(state.transform->varyings.count());
    do {
      assemble(*run++, scratch);
    } while (run != job.waiting.end() && run->state == &state &&
             face_size(run->primitive) == size &&
             scratch.sources.size() + run->count <= most_vertices_at_once);
    if (run != job.waiting.end() && run->state != &state)
      run->state->prefetch_with_parts(16 * cache_line_size);
    run_faces(job, scratch, state, size);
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
