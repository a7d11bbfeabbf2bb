// The numbers that a programmer gave to the library, worked back from the registers that the
// library made of them, and the writes that would give one of them another value.
#pragma once

#include <vaquita/analysis/inspect/edits.hpp>

namespace vaquita::inspect {

/// Angles are in degrees. Distances are in eye space, along the line of sight.
enum class Quantity : u8 {
  field_of_view,  ///< From the bottom of the view to its top. Setting it keeps the aspect.
  aspect,         ///< The view's width over its height.
  // The edges of an orthographic view.
  left,
  right,
  bottom,
  top,
  near_plane,
  far_plane,
  spot_cutoff,  ///< From the axis. Setting it keeps the shape of the cone.
  // Which way a spot light or a distant light shines, in eye space. With both at 0, it shines along
  // the line of sight. Yaw turns it to the right, and pitch upwards.
  light_yaw,
  light_pitch,
  // Where the fog lies under the present projection and viewport. These differ from the arguments
  // of GX_SetFog if that was told of other near and far planes.
  fog_start,
  fog_end,
};

/// Nothing if the registers hold no such thing, as an orthographic view has no field of view.
/// `light` matters only for the quantities of a light.
std::optional<float> read_quantity(const Registers& registers, Quantity quantity, u32 light = 0);

/// The writes that change one quantity and keep its companions: the far plane for the near one, for
/// example. There are none if the registers hold no such thing, or if it cannot have that value.
std::vector<RegisterWrite> write_quantity(const Registers& registers, Quantity quantity,
                                          float value, u32 light = 0);

}  // namespace vaquita::inspect
