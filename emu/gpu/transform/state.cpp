#include "gpu/transform/state.hpp"

#include <cstring>

namespace vaquita::core {
namespace {

template <class Color>
Argb register_color(Color color) {
  return to_argb({color.r, color.g, color.b, color.a});
}

ChannelState channel_state(const Registers& registers, u32 channel) {
  ChannelState state{.controls = {registers.get<xf::ChannelControl>(channel),
                                  registers.get<xf::ChannelControl>(channel + 2)},
                     .material = register_color(registers.get<xf::MaterialColor>(channel)),
                     .ambient = register_color(registers.get<xf::AmbientColor>(channel))};
  const auto [color, alpha] = state.controls;
  state.alike = color.diffuse == alpha.diffuse && color.attenuate == alpha.attenuate &&
                color.attenuation == alpha.attenuation;
  return state;
}

struct Span {
  int from = 0;
  int to = 0;
  int offset = 0;
};

/// The parts of [from, to) that land below `size` when `offset` is taken off modulo 1024.
std::span<const Span> wrapped_spans(int from, int to, int offset, int size,
                                    std::array<Span, 3>& spans) {
  std::size_t count = 0;
  constexpr int period = 1024;
  for (int origin = offset - period; origin < 2 * period; origin += period) {
    const Span span{std::max(from, origin), std::min(to, origin + size), origin};
    if (span.from < span.to) spans[count++] = span;
  }
  return std::span(spans).first(count);
}

void set_up_scissor(SetupState& setup, const Registers& registers) {
  const auto first = registers.get<bp::ScissorTopLeft>();
  const auto last = registers.get<bp::ScissorBottomRight>();
  const auto offset = registers.get<bp::ScissorOffset>();
  setup.scissor_offset = {static_cast<int>(2 * offset.half_x), static_cast<int>(2 * offset.half_y)};
  const int height = setup.samples > 1 ? efb_height / 2 : efb_height;
  std::array<Span, 3> across_storage;
  std::array<Span, 3> down_storage;
  const auto across = wrapped_spans(static_cast<int>(first.x), static_cast<int>(last.x + 1),
                                    setup.scissor_offset.x, efb_width, across_storage);
  const auto down = wrapped_spans(static_cast<int>(first.y), static_cast<int>(last.y + 1),
                                  setup.scissor_offset.y, height, down_storage);
  for (const Span& y : down) {
    for (const Span& x : across) {
      setup.scissor_parts[setup.scissor_part_count++] = {{x.from, y.from, x.to, y.to},
                                                         {x.offset, y.offset}};
    }
  }
  if (setup.scissor_part_count > 0)
    setup.bounds = {across.front().from, down.front().from, across.back().to, down.back().to};
}

void set_up_samples(SetupState& setup, const Registers& registers) {
  setup.sample_x[0] = SetupState::pixel_centers[0];
  setup.sample_y[0] = SetupState::pixel_centers[1];
  if (!registers.get<bp::GenMode>().multisample) return;
  setup.samples = max_samples;
  for (u32 lane = 0; lane < block_pixels; ++lane) {
    const auto positions = registers.get<bp::SamplePositions>(lane % 4);
    for (u32 sample = 0; sample < max_samples; ++sample) {
      setup.sample_x[sample][lane] =
          static_cast<u8>(subpixels * lane_x(lane) + std::min(positions.x[sample], subpixels - 1U));
      setup.sample_y[sample][lane] =
          static_cast<u8>(subpixels * lane_y(lane) + std::min(positions.y[sample], subpixels - 1U));
    }
  }
}

}  // namespace

VertexHistory::VertexHistory() {
  // A capture does not hold the history. White does the least harm, since colours are mostly
  // multiplied.
  for (auto& history : colors_) history.fill(0xFFFF'FFFF);
}

void VertexHistory::remember_normals(const VertexInputs& vertex, u32 count) {
  std::copy_n(vertex.normals.begin(), count, normals_.begin());
}

void VertexHistory::remember_color(u32 input, Argb color) {
  colors_[input][oldest_[input]] = color;
  oldest_[input] = (oldest_[input] + 1) % color_depth;
}

VertexInputs VertexHistory::remembered() const {
  return {normals_, {colors_[0][oldest_[0]], colors_[1][oldest_[1]]}};
}

FetchState::FetchState(const VertexLayout& vertex_layout, const Registers& registers,
                       const Memory& memory)
    : layout(vertex_layout) {
  for (u32 index = 0; index < attribute_count; ++index) {
    const AttributeLayout& attribute = layout.attributes[index];
    if (!attribute.indexed()) continue;
    const ByteSpan bytes = memory.from(registers.get<cp::ArrayBase>(index).address);
    const u32 stride = registers.get<cp::ArrayStride>(index).bytes;
    arrays[index] = {bytes.data(), stride, static_cast<u32>(bytes.size())};
    reads_memory = true;
    can_overrun |= (stride << 8 * attribute.index_size()) + attribute.data_size > bytes.size();
  }
}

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
    const auto s = registers.get<bp::CoordScaleS>(coord);
    const auto t = registers.get<bp::CoordScaleT>(coord);
    texgens[coord] = {generator,
                      registers.get<xf::PostTexGen>(coord),
                      registers.tex_matrix_row(coord),
                      {static_cast<float>(texel_unit * (s.size_minus_1 + 1)),
                       static_cast<float>(texel_unit * (t.size_minus_1 + 1))}};
    const auto mark = [&](u8& bits, bool set) {
      bits |= static_cast<u8>(wanted.coords & (set ? 1U : 0U) << coord);
    };
    mark(line_offsets, s.line_offset);
    mark(point_offsets, s.point_offset);
    mark(cylindrical[0], s.cylindrical);
    mark(cylindrical[1], t.cylindrical);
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

bool Matrices::forget(Bank bank, u32 address, u32 count) {
  const u32 first = std::max(address, bank.address);
  const u32 end = std::min(address + count, bank.address + bank.rows * bank.columns);
  if (first >= end) return false;
  const auto group_of = [&](u32 word) {
    return (word - bank.address) / (group_rows * bank.columns);
  };
  std::fill(groups.begin() + group_of(first), groups.begin() + group_of(end - 1) + 1, nullptr);
  return true;
}

void Matrices::refresh(Bank bank, const Registers& registers, Arena& arena) {
  const u32 count = bank.rows / group_rows;
  for (u32 index = 0; index < count; ++index) {
    if (groups[index] != nullptr) continue;
    Group& group = *arena.make<Group>();
    // The fourth word of a normal matrix's row is the first of the next, and is never used.
    for (u32 row = 0; row < group_rows; ++row) {
      std::memcpy(&group[row],
                  &registers.xf[bank.address + (index * group_rows + row) * bank.columns],
                  sizeof(Row));
    }
    groups[index] = &group;
  }
  // The normal matrices have half as many rows. Repeating them makes their row numbers wrap.
  std::copy_n(groups.begin(), groups.size() - count, groups.begin() + count);
}

Lights::Lights(const Registers& registers) {
  using Words = xf::LightWords;
  u32 address = xf::lights;
  const auto triple = [&](u32 word) {
    return std::array{registers.xf_float(address + word), registers.xf_float(address + word + 1),
                      registers.xf_float(address + word + 2)};
  };
  for (Light& light : lights) {
    const auto color = unpack<xf::MaterialColor>(registers.xf[address + Words::color]);
    light = {{static_cast<float>(color.r), static_cast<float>(color.g), static_cast<float>(color.b),
              static_cast<float>(color.a)},
             triple(Words::angle_attenuation),
             triple(Words::distance_attenuation),
             triple(Words::position),
             triple(Words::direction)};
    address += Words::size;
  }
}

SetupState::SetupState(const Registers& registers, const DepthPlane& last_plane)
    : orthographic(registers.get<xf::ProjectionMode>().kind == ProjectionKind::orthographic),
      clip_disable(registers.get<xf::ClipDisable>()),
      cull(registers.get<bp::GenMode>().cull),
      line_point(registers.get<bp::LinePoint>()) {
  for (u32 term = 0; term < 6; ++term) projection[term] = registers.get<xf::Projection>(term).value;
  for (u32 axis = 0; axis < 3; ++axis) {
    viewport_scale[axis] = registers.get<xf::ViewportScale>(axis).value;
    viewport_offset[axis] = registers.get<xf::ViewportOffset>(axis).value;
  }
  if (registers.get<bp::GenMode>().z_freeze) frozen_depth = last_plane;
  set_up_samples(*this, registers);
  set_up_scissor(*this, registers);
  const auto field = registers.get<bp::FieldMask>();
  writable_lanes = (field.write_even ? even_rows : 0) | (field.write_odd ? odd_rows : 0);
  whole_blocks = field.write_even && field.write_odd;
  for (const auto& [box, offset] : std::span(scissor_parts).first(scissor_part_count)) {
    const int any_edge = (box.left - offset.x) | (box.right - offset.x) | (box.top - offset.y) |
                         (box.bottom - offset.y);
    whole_blocks &= any_edge % block_side == 0;
  }
}

}  // namespace vaquita::core
