// The vector steps of the geometry stage, in the order in which they run.
#pragma once

#include "base/simd/ops.hpp"
#include "gpu/transform/scratch.hpp"
#include "gpu/transform/triangle_reporter.hpp"

HWY_BEFORE_NAMESPACE();
namespace vaquita::core::HWY_NAMESPACE {

/// From the `sources` that are new to `varyings`, and eye-space positions in `clip`. The fourth
/// float of each is spare, and gets the x of the normal that lit the vertex, for a TriangleReporter
/// to check.
void transform_vertices(GeometryScratch& scratch, const DrawState& state, VertexTrace* trace);
/// Takes `clip` from eye space to clip space.
void project_vertices(GeometryScratch& scratch, const SetupState& setup);
/// From `clip` to `screen`, for the vertices from `first` on.
void map_to_viewport(GeometryScratch& scratch, const SetupState& setup, u32 first);
/// From `clip` and `screen` to `corners`, for the vertices from `first` on. Says whether
/// any lies outside the view volume.
bool find_corners(GeometryScratch& scratch, u32 first);

struct Culled {
  u64 pixels = 0;                  ///< Roughly how many the faces that are kept will take.
  bool last_is_clockwise = false;  ///< Of all the faces.
};
/// Fills `boxes`, and lists in `kept` the faces that may cover a pixel. They must all be triangles.
Culled cull_faces(GeometryScratch& scratch, const SetupState& setup, Cull cull,
                  TriangleReporter* reporter);
/// Culls `faces`, and bins the rest.
void set_up_triangles(GeometryScratch& scratch, const SetupState& setup, Cull cull,
                      GeometryJob& job, TriangleReporter* reporter);

void run_geometry(GeometryJob& job, GeometryScratch& scratch);
VertexInputs fetch_vertex(const FetchState& fetch, const u8* vertex);
std::vector<VertexTrace> trace_vertices(const DrawState& state, const u8* vertices, u32 count);

}  // namespace vaquita::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
