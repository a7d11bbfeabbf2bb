// Turns a scene's lights and a material's colours into the transform unit's two colour channels.
#pragma once

#include "api/commands/scene.hpp"

namespace vaquita::api {

/// Throws Error if GX cannot express the light.
void check_light(const Light& light);
/// Loads one light, with its colour already multiplied by the material's.
void load_light(CommandWriter& out, const DrawCall& call, u32 number);
/// Whether the draw needs the second channel, which computes highlights.
bool has_highlights(const DrawCall& call);
void set_channels(CommandWriter& out, const DrawCall& call);

}  // namespace vaquita::api
