// Lines and points become pairs of triangles. No console test covers them; this follows Dolphin.
#include <cmath>

#include "gpu/transform/scratch.hpp"

namespace vaquita::core {
namespace {

/// A corner of a wide primitive: one of its vertices, moved on the screen.
struct Displaced {
  u32 vertex = 0;
  float x = 0;
  float y = 0;
  std::array<bool, 2> offset{};  ///< Whether its s and its t get the texture offset.
};

using Outline = std::array<Displaced, 4>;

Outline line_outline(const GeometryScratch& scratch, const Face& face, bp::LinePoint shape) {
  const u32 from = face.vertices[0];
  const u32 to = face.vertices[1];
  const float along_x = scratch.screen[to][0] - scratch.screen[from][0];
  const float along_y = scratch.screen[to][1] - scratch.screen[from][1];
  // Widths are in sixths of a pixel, so half a width is that many twelfths.
  const float half = static_cast<float>(shape.line_width) / subpixels;
  // To the right of the direction of travel, along whichever axis is nearer to that.
  const bool flat = std::abs(along_x) > std::abs(along_y);
  const float x = flat ? 0 : (along_y > 0 ? -half : half);
  const float y = flat ? (along_x > 0 ? half : -half) * (shape.half_height ? 0.5F : 1.0F) : 0;
  return {{{from, -x, -y}, {to, -x, -y}, {to, x, y, {true, false}}, {from, x, y, {true, false}}}};
}

Outline point_outline(const Face& face, bp::LinePoint shape) {
  const u32 center = face.vertices[0];
  const float half = static_cast<float>(shape.point_size) / subpixels;
  return {{{center, -half, -half},
           {center, half, -half, {true, false}},
           {center, half, half, {true, true}},
           {center, -half, half, {false, true}}}};
}

}  // namespace

void widen_faces(GeometryScratch& scratch, const DrawState& state, u32 face_size) {
  constexpr std::array<float, 8> texture_offsets{0,        1 / 16.0F, 1 / 8.0F, 1 / 4.0F,
                                                 1 / 2.0F, 1,         1,        1};
  const bool lines = face_size == 2;
  const bp::LinePoint shape = state.setup->line_point;
  const Varyings varyings = state.transform->varyings;
  const float offset = texture_offsets[lines ? shape.line_offset : shape.point_offset];
  const TransformConstants& constants = *state.constants;
  const u32 offset_coords = varyings.coords_where([&](u32 coord) {
    return lines ? constants.s(coord).line_offset : constants.s(coord).point_offset;
  });

  std::swap(scratch.faces, scratch.spare_faces);
  scratch.faces.clear();
  u32 added = scratch.add_vertices(4 * scratch.spare_faces.size());
  for (const Face& face : scratch.spare_faces) {
    scratch.faces.push_back({{added, added + 1, added + 2}, face.origin});
    scratch.faces.push_back({{added, added + 2, added + 3}, face.origin});
    for (const Displaced& corner :
         lines ? line_outline(scratch, face, shape) : point_outline(face, shape)) {
      const Row& center = scratch.screen[corner.vertex];
      scratch.screen[added] = {center[0] + corner.x, center[1] + corner.y, center[2], center[3]};
      Row* rows = scratch.varyings_of(added++);
      for (u32 row = 0; row < scratch.varying_count; ++row)
        rows[row] = scratch.varyings_of(corner.vertex)[row];
      for (u32 coords = offset_coords; coords != 0; coords &= coords - 1) {
        const u32 coord = std::countr_zero(coords);
        for (u32 axis = 0; axis < 2; ++axis) {
          if (corner.offset[axis])
            rows[varyings.coord_row(coord)][axis] += offset * constants.scale(coord)[axis];
        }
      }
    }
  }
}

}  // namespace vaquita::core
