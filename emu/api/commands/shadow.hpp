// Shadow maps. GX cannot compare a texel with a coordinate, only with another colour. So a pixel's
// depth from the light is first turned into a colour, by looking it up in a ramp. The TEV compares
// that with the shadow map, and the alpha test discards the pixels on the wrong side.
#pragma once

#include "api/commands/scene.hpp"

namespace vaquita::api {

void check_shadow(const Shadow& shadow);
/// The scene as it is in the shadow, where the lights that it blocks are black.
Scene in_shadow(const Scene& scene, const Shadow& shadow);
/// The stages that follow all others, and set alpha to 0 in just the pixels that the draw is not to
/// keep. There are none if it keeps both sides.
std::vector<Stage> shadow_stages(const DrawCall& call);

}  // namespace vaquita::api
