// Writes the matrices and the texture coordinate generators (texgens) of a draw.
//
// Matrix memory has 64 rows, and each joint has three of the first 30. As a rule, each texture
// coordinate has three after those. But a texgen reads vertices before they are transformed, so one
// that works in the world or in eye space needs a matrix for each joint:
//
//   rows 0 to 29    the joints, which take positions to eye space for texgens too
//   rows 30 to 59   a second palette, for normals or for whatever else the first cannot do
//   rows 60 to 62   the identity, for coordinates that follow no joint
//
// In that layout, a coordinate's own matrix is its post-transform matrix.
#pragma once

#include "api/commands/scene.hpp"

namespace vaquita::api {

void set_projection(CommandWriter& out, const Scene& scene);
/// Loads the position and normal matrices. The GPU normalises normals but not tangents, so scaling
/// the normal matrix by `normal_scale` changes only the depth of an emboss.
void set_pose(CommandWriter& out, const DrawCall& call, float normal_scale);

/// Whether a texgen needs a matrix for each joint.
bool follows_joints(const DrawCall& call, const TexGen& texgen);

class TexGenWriter {
 public:
  /// `by_joint` says whether any of the draw's texgens follows joints.
  TexGenWriter(CommandWriter& out, const DrawCall& call, bool by_joint);

  void set(u32 coord, const TexGen& texgen);
  void set_emboss(u32 coord, u32 source, u32 light);
  JointCoords joint_coords() const { return joint_coords_; }

 private:
  Matrix use_shared_matrices(u32 coord, const TexGen& texgen);
  void use_second_palette(u32 coord, const TexGen& texgen);

  CommandWriter& out_;
  const DrawCall& call_;
  bool by_joint_;
  JointCoords joint_coords_;
  std::vector<Matrix> second_palette_;
};

}  // namespace vaquita::api
