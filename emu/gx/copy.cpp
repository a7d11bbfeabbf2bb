#include <vaquita/gx/copy.hpp>
#include <vaquita/gx/texture_layout.hpp>

namespace vaquita {
namespace {

/// How many lines a display copy writes when it is stretched vertically. `step` is the source rows
/// for each line, in 1/256. The formula is the one by which the console's own library counts them.
u32 scaled_lines(u32 height, u32 step) {
  constexpr u32 most_lines = 1024;
  constexpr u32 unscaled = bp::CopyYScale::unscaled;
  if (step == 0) return most_lines;
  const u32 odd_part = step >> std::countr_zero(step);
  const bool extra_line = step > unscaled / 2 && step < unscaled && height % odd_part == 0;
  return std::min(most_lines, unscaled * (height - 1) / step + 1 + (extra_line ? 1 : 0));
}

}  // namespace

CopyPlan::CopyPlan(const Registers& registers)
    : control(registers.get<bp::Copy>()),
      address(registers.get<bp::CopyDestination>().line * line_size),
      stride(registers.get<bp::CopyStride>().lines * line_size) {
  const auto corner = registers.get<bp::CopySource>();
  const auto size = registers.get<bp::CopySize>();
  source = {static_cast<int>(corner.x), static_cast<int>(corner.y),
            static_cast<int>(corner.x + size.width_minus_1 + 1),
            static_cast<int>(corner.y + size.height_minus_1 + 1)};
  width = source.width();
  height = source.height();
  if (control.to_xfb) {
    if (control.lines >= CopyLines::even) height = (height + 1) / 2;
    rows = control.y_scale ? scaled_lines(height, registers.get<bp::CopyYScale>().step) : height;
    height = static_cast<int>(rows);
    row_bytes = (width + 1) / 2 * 4;  // The XFB stores each pair of pixels in four bytes.
    return;
  }
  if (control.halve) {
    width = (width + 1) / 2;
    height = (height + 1) / 2;
  }
  const TextureShape shape{texture_format_of(control.format()), static_cast<u32>(width),
                           static_cast<u32>(height)};
  rows = shape.tiles_down(0);
  row_bytes = shape.tiles_across(0) * tile_shape(shape.format).bytes;
}

}  // namespace vaquita
