#include "gpu/transform/geometry_kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace vaquita::core::HWY_NAMESPACE {
namespace {

void run_faces(GeometryJob& job, GeometryScratch& scratch, const DrawState& state, u32 size) {
  const SetupState& setup = *state.setup;
  transform_vertices(scratch, state, nullptr);
  project_vertices(scratch, setup);
  map_to_viewport(scratch, setup, 0);
  const bool out_of_view = find_corners(scratch, 0);

  std::optional<Survey> survey;
  if (job.counts_wanted || job.traces_wanted) survey.emplace(job, scratch, setup, size);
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
                   survey ? &*survey : nullptr);
  if (survey) survey->finish();
}

}  // namespace

void run_geometry(GeometryJob& job, GeometryScratch& scratch) {
  job.bins.prefetch_start();
  // Pieces with the same state go through together, so that small draws still fill the vectors.
  for (auto piece = job.waiting.begin(); piece != job.waiting.end();) {
    const DrawState& state = *piece->state;
    const u32 size = face_size(piece->primitive);
    scratch.clear(state.transform->varyings.count());
    do {
      assemble(*piece++, scratch);
    } while (piece != job.waiting.end() && piece->state == &state &&
             face_size(piece->primitive) == size &&
             scratch.sources.size() + piece->count <= Piece::most_vertices);
    if (piece != job.waiting.end() && piece->state != &state)
      piece->state->prefetch_with_parts(1024);
    run_faces(job, scratch, state, size);
  }
  job.waiting.clear();
}

VertexTrace trace_vertex(const DrawState& state, const u8* vertex) {
  GeometryScratch scratch;
  scratch.clear(state.transform->varyings.count());
  scratch.sources.push_back(vertex);
  VertexTrace trace;
  transform_vertices(scratch, state, &trace);
  project_vertices(scratch, *state.setup);
  map_to_viewport(scratch, *state.setup, 0);
  trace.clip = scratch.clip[0];
  std::copy_n(scratch.screen[0].begin(), 3, trace.screen.begin());
  return trace;
}

}  // namespace vaquita::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
