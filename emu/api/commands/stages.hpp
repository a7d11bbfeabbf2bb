// Turns a material's stages into registers, sharing out the GPU's maps, coordinates and constants.
#pragma once

#include "api/commands/scene.hpp"
#include "api/commands/texture_units.hpp"

namespace vaquita::api {

struct StageSummary {
  bp::GenMode gen_mode;  ///< With the numbers of stages, coordinates and channels filled in.
  float emboss_depth = 1;
  JointCoords joint_coords{};
};

StageSummary set_stages(CommandWriter& out, TextureUnits& units, const DrawCall& call);

}  // namespace vaquita::api
