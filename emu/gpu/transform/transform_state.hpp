// The part of a DrawState for lighting and for generating texture coordinates (texgen).
#pragma once

#include "gpu/handoff/varyings.hpp"
#include "gpu/transform/fetch_state.hpp"

namespace vaquita::core {

struct ChannelState {
  std::array<xf::ChannelControl, 2> controls;  ///< For RGB, and for alpha.
  bool alike = false;  ///< The two controls give each light the same weight.
};

struct TexGenState {
  xf::TexGen generator;
  xf::PostTexGen post;
  u32 row = 0;
};

/// How a vertex gets its colours and texture coordinates.
struct TransformState {
  Varyings varyings;
  /// What has to be computed: the varyings, and whatever those are generated from.
  Varyings needed;
  u32 channel_count = 0;
  u32 position_row = 0;
  bool post_transform = false;
  bool uses_normal = false;
  u32 normals_read = 0;  ///< 0, 1 or 3.
  u8 colors_read = 0;    ///< A bit for each of the vertex's colour inputs.
  std::array<ChannelState, 2> channels{};
  std::array<TexGenState, 8> texgens{};
  VertexInputs remembered;

  TransformState(const Registers& registers, Varyings wanted, const VertexInputs& from_history);
};

}  // namespace vaquita::core
