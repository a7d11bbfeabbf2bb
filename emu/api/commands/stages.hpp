// Turns a material's stages into registers, sharing out the GPU's maps, coordinates and constants.
#pragma once

#include "api/commands/texture_units.hpp"
#include "api/commands/transform.hpp"

namespace vaquita::api {

struct StageSummary {
  bp::GenMode counts;
  float emboss_depth = 1;
};

StageSummary set_stages(CommandWriter& out, TextureUnits& units, const DrawCall& call);

}  // namespace vaquita::api
