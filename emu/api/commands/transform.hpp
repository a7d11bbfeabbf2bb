// Writes the matrices and the texture coordinate generators (texgens) of a draw.
//
// Matrix memory is shared out once and for all. Each joint has three rows, and after those each
// texture coordinate has three.
#pragma once

#include "api/commands/scene.hpp"

namespace vaquita::api {

void set_projection(CommandWriter& out, const Scene& scene);
/// Loads the position and normal matrices. The GPU normalises normals but not tangents, so scaling
/// the normal matrix by `normal_scale` changes only the depth of an emboss.
void set_pose(CommandWriter& out, const DrawCall& call, float normal_scale);
/// Points every coordinate at its own matrix.
void set_matrix_indices(CommandWriter& out);
void set_texgen(CommandWriter& out, const DrawCall& call, u32 coord, const TexGen& texgen);
void set_emboss(CommandWriter& out, const DrawCall& call, u32 coord, u32 source, u32 light);

}  // namespace vaquita::api
