// The vertical scale of display copies. Its register holds the step from one source row to the
// next, in only nine bits, so not every number of lines can be had.
#include <fmt/format.h>

#include <vaquita/gx/copy.hpp>

#include "ogc/gx/context.hpp"

namespace vaquita::ogc {
namespace {

constexpr u32 unscaled = bp::CopyYScale::unscaled;
constexpr u32 most_lines = 1024;

constexpr Bug y_scale_overshoots{
    "libogc's GX_GetYScaleFactor gives a scale at which a copy has more lines than were asked for",
    "leave room for a few more lines in the framebuffer, or ask for fewer"};

bp::CopyYScale y_step(f32 scale) { return unpack<bp::CopyYScale>(to_word(unscaled / scale)); }

u32 lines_copied(u32 rows, bp::CopyYScale step) {
  Registers registers;
  registers.set(bp::CopySize{0, rows - 1});
  registers.set(step);
  registers.set(bp::Copy{.y_scale = true, .to_xfb = true});
  return CopyPlan(registers).rows;
}

/// How many lines libogc expects. A copy has one more if the step's odd part divides the rows, but
/// libogc strips the step of its low ones where it should strip its low zeros.
u32 lines_expected(u32 rows, bp::CopyYScale y_scale) {
  const u32 step = y_scale.step;
  // The processor's division by zero gives 0.
  if (step == 0) return 1;
  const u32 divisor = step >> std::countr_one(step);
  const bool extra_line =
      step > unscaled / 2 && step < unscaled && divisor != 0 && rows % divisor == 0;
  return std::min(most_lines, unscaled * (rows - 1) / step + (extra_line ? 2 : 1));
}

}  // namespace

extern "C" {

/// libogc reads the source's height from two bits too high, so the count that it returns is that of
/// a source a quarter as high. Programs pass it to GX_SetDispCopyDst, which ignores it.
u32 GX_SetDispCopyYScale(f32 scale) {
  CopySetup& setup = gx().shadow.display_copy;
  const bp::CopyYScale step = y_step(scale);
  if (step.step == 0 || step.step != to_word(unscaled / scale))
    report_argument(fmt::format("the scale is {}, which is not above 0.5 and up to 256", scale));
  gx().set(step);
  setup.control.y_scale = step.step != unscaled;
  const u32 quarter_height = (pack(setup.size.value_or(bp::CopySize{})) >> 12) + 1;
  return lines_expected(quarter_height, step);
}

/// libogc lowers the lines that it asks for until it expects too few, and then raises them until it
/// expects enough. Its first guess is upside down.
f32 GX_GetYScaleFactor(u16 efb_lines, u16 xfb_lines) {
  f32 scale = as<f32>(efb_lines) / as<f32>(xfb_lines);
  u32 lines_asked = xfb_lines;
  u32 tries = 0;
  const auto is_enough = [&] { return lines_expected(efb_lines, y_step(scale)) >= xfb_lines; };
  const auto ask_for = [&](u32 lines) {
    constexpr u32 most_tries = 1 << 20;
    if (++tries > most_tries) {
      throw Error(fmt::format("GX_GetYScaleFactor({}, {}) finds no scale, and would hang a console",
                              efb_lines, xfb_lines));
    }
    scale = as<f32>(lines) / as<f32>(efb_lines);
  };
  while (is_enough()) ask_for(lines_asked--);
  while (!is_enough()) ask_for(lines_asked++);
  if (lines_copied(efb_lines, y_step(scale)) > xfb_lines) report_bug(y_scale_overshoots);
  return scale;
}

}  // extern "C"
}  // namespace vaquita::ogc
