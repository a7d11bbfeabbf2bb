// Cylindrical wrap: a texture coordinate goes the short way round from a triangle's first corner to
// each of the others. How a console does it is unknown.
#include "gpu/transform/scratch.hpp"

namespace vaquita::core {
namespace {

/// Adds a copy of `vertex`, whose `coords` lie within half a turn of those of `anchor`.
u32 add_wrapped_vertex(GeometryScratch& scratch, u32 vertex, u32 anchor, const DrawState& state,
                       u32 coords) {
  const u32 added = scratch.add_vertices(1);
  scratch.screen[added] = scratch.screen[vertex];
  scratch.corners[added] = scratch.corners[vertex];
  std::copy_n(scratch.varyings_of(vertex), scratch.varying_count, scratch.varyings_of(added));
  for (; coords != 0; coords &= coords - 1) {
    const u32 coord = std::countr_zero(coords);
    const u32 row = state.transform->varyings.coord_row(coord);
    for (u32 axis = 0; axis < 2; ++axis) {
      if (!state.constants->cylindrical(coord)[axis]) continue;
      float& value = scratch.varyings_of(added)[row][axis];
      const float turn = state.constants->scale(coord)[axis];
      const float span = value - scratch.varyings_of(anchor)[row][axis];
      value += span > turn / 2 ? -turn : span < -turn / 2 ? turn : 0;
    }
  }
  return added;
}

}  // namespace

void wrap_cylindrical_faces(GeometryScratch& scratch) {
  u32 next = 0;
  for (const StateGroup& group : scratch.groups) {
    const DrawState& state = *group.state;
    const u32 coords = state.transform->varyings.coords_where([&](u32 coord) {
      const auto [along_s, along_t] = state.constants->cylindrical(coord);
      return along_s || along_t;
    });
    if (coords == 0) continue;
    for (; next < scratch.faces.size() && scratch.faces[next].origin.draw <= group.last_draw;
         ++next) {
      auto& [vertices, origin] = scratch.faces[next];
      if (origin.draw < group.first_draw) continue;
      for (const u32 corner : {1U, 2U})
        vertices[corner] =
            add_wrapped_vertex(scratch, vertices[corner], vertices[0], state, coords);
    }
  }
}

}  // namespace vaquita::core
