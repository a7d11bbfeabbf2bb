#include "gpu/transform/transform_state.hpp"

namespace vaquita::core {

namespace {

ChannelState channel_state(const Registers& registers, u32 channel) {
  ChannelState state{.controls = {registers.get<xf::ChannelControl>(channel),
                                  registers.get<xf::ChannelControl>(channel + 2)}};
  const auto [color, alpha] = state.controls;
  state.alike = color.diffuse == alpha.diffuse && color.attenuate == alpha.attenuate &&
                color.attenuation == alpha.attenuation;
  return state;
}

}  // namespace

TransformState::TransformState(const Registers& registers, Varyings wanted,
                               const VertexInputs& from_history)
    : varyings(wanted),
      channel_count(registers.get<xf::ChannelCount>().count),
      position_row(registers.get<xf::MatrixIndexA>().position),
      post_transform(registers.get<xf::PostTransform>().enable),
      remembered(from_history) {
  needed = {static_cast<u8>(wanted.colors & low_bits(static_cast<int>(channel_count))),
            wanted.coords};
  // Backwards, because an emboss coordinate needs an earlier one.
  for (u32 coord = std::bit_width(wanted.coords); coord-- > 0;) {
    if ((needed.coords >> coord & 1) == 0) continue;
    const auto generator = registers.get<xf::TexGen>(coord);
    texgens[coord] = {generator, registers.get<xf::PostTexGen>(coord),
                      registers.tex_matrix_row(coord)};
    if (generator.type == TexGenType::color0) {
      needed.add_color(0);
    } else if (generator.type == TexGenType::color1) {
      needed.add_color(1);
    } else if (generator.type == TexGenType::emboss) {
      if (generator.emboss_source < coord) needed.add_coord(generator.emboss_source);
      normals_read = 3;
    } else if (generator.source == TexGenSource::normal) {
      normals_read = std::max(normals_read, 1U);
    } else if (generator.source == TexGenSource::binormal ||
               generator.source == TexGenSource::tangent) {
      normals_read = 3;
    }
  }
  for (u32 channel = 0; channel < 2; ++channel) {
    if ((needed.colors >> channel & 1) == 0) continue;
    channels[channel] = channel_state(registers, channel);
    for (const xf::ChannelControl& control : channels[channel].controls) {
      if (reads_vertex_color(control)) colors_read |= static_cast<u8>(1U << channel);
      uses_normal |= active_lights(control) != 0;
    }
  }
  if (uses_normal) normals_read = std::max(normals_read, 1U);
}

}  // namespace vaquita::core
