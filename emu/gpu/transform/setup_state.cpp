#include "gpu/transform/setup_state.hpp"

namespace vaquita::core {

namespace {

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
  work_per_pixel = samples * (registers.get<bp::GenMode>().last_stage + 1);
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
