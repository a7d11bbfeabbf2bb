// The rules that judge a draw by the registers alone.
#pragma once

#include "analysis/hazards/log.hpp"
#include "gx/sampled_maps.hpp"

namespace vaquita::hazards {

/// The counts that CP, XF and BP each keep, and the matrices in use.
void check_transform(const Registers& registers, const command::Draw& draw, Log& log);
/// The TEV and the pixel engine. Returns the texture maps whose texels reach the picture.
MapSet check_shading(const Registers& registers, const VertexLayout& layout, Log& log);

}  // namespace vaquita::hazards
