// Copies out of the EFB, to the display and to textures.
#include <ogc/video_types.h>

#include "ogc/gx/context.hpp"

namespace vaquita::ogc {
namespace {

void choose_source(CopySetup& setup, u16 left, u16 top, u16 width, u16 height) {
  setup.corner = {left, top};
  setup.size = {width - 1U, height - 1U};
}

bp::CopyYScale y_step(f32 scale) {
  constexpr f32 largest_step = 511;
  return unpack<bp::CopyYScale>(
      scale > 0 ? as<u32>(std::min(bp::CopyYScale::unscaled / scale, largest_step)) : 0);
}

u32 display_lines(u32 source_height, f32 scale) {
  Registers registers;
  registers.set(bp::CopySize{0, source_height - 1});
  registers.set(y_step(scale));
  registers.set(bp::Copy{.y_scale = true, .to_xfb = true});
  return CopyPlan(registers).rows;
}

/// A clear passes through the depth and blending units, so they are switched off for the copy. The
/// shadow keeps the program's settings, and those are sent again afterwards.
void start_copy(const CopySetup& setup, void* destination, bool clear) {
  Context& context = gx();
  const auto depth = context.get<bp::ZMode>();
  const auto blend = context.get<bp::BlendMode>();
  const auto pixels = context.get<bp::PixelControl>();
  auto plain_blend = blend;
  plain_blend.blend = plain_blend.logic = false;
  auto plain_pixels = pixels;
  if (setup.depth) plain_pixels.format = PixelFormat::z24;
  if (clear || plain_pixels.format == PixelFormat::z24) plain_pixels.early_z = false;
  const bool other_pixels = pack(plain_pixels) != pack(pixels);

  Encoder& fifo = context.fifo();
  if (clear) {
    fifo.set(bp::ZMode{true, Compare::always, depth.write});
    fifo.set(plain_blend);
  }
  if (other_pixels) fifo.set(plain_pixels);
  fifo.set(setup.corner);
  fifo.set(setup.size);
  fifo.set(setup.stride);
  fifo.set(bp::CopyDestination{line_of(destination)});
  auto control = setup.control;
  control.clear = clear;
  fifo.set(control);
  if (clear) {
    fifo.set(depth);
    fifo.set(blend);
  }
  if (other_pixels) fifo.set(pixels);
  context.submit();
}

/// A copy straight after the vertical retrace finishes each line before the television shows it.
/// One that has to wait for drawing may not.
void check_not_on_screen(const void* framebuffer) {
  Context& context = gx();
  const void* on_screen = context.host.framebuffer_on_screen();
  if (!context.drew_since_retrace || !on_screen) return;
  if (context.bridge.framebuffer_of(framebuffer) != context.bridge.framebuffer_of(on_screen))
    return;
  context.log().report_call(
      context.site, hazards::rules::copy_to_displayed_xfb,
      "GX_CopyDisp writes the XFB that is being displayed, so the picture may tear");
}

}  // namespace

extern "C" {

void GX_SetCopyClear(GXColor color, u32 depth) {
  gx().set(bp::ClearRedAlpha{color.r, color.a});
  gx().set(bp::ClearBlueGreen{color.b, color.g});
  gx().set(bp::ClearDepth{depth});
}

void GX_SetCopyClamp(u8 edges) {
  for (CopySetup* setup : {&gx().shadow.display_copy, &gx().shadow.texture_copy}) {
    setup->control.clamp_top = (edges & GX_CLAMP_TOP) != 0;
    setup->control.clamp_bottom = (edges & GX_CLAMP_BOTTOM) != 0;
  }
}

void GX_SetCopyFilter(u8 antialias, const u8 samples[12][2], u8 filter, const u8 weights[7]) {
  for (u32 pixel = 0; pixel < 4; ++pixel) {
    bp::SamplePositions positions{{6, 6, 6}, {6, 6, 6}};
    for (u32 sample = 0; antialias && sample < 3; ++sample) {
      positions.x[sample] = samples[3 * pixel + sample][0];
      positions.y[sample] = samples[3 * pixel + sample][1];
    }
    gx().set(positions, pixel);
  }
  constexpr u8 sharp[7] = {0, 0, 21, 22, 21, 0, 0};
  const u8* w = filter ? weights : sharp;
  gx().set(bp::CopyFilterA{w[0], w[1], w[2], w[3]});
  gx().set(bp::CopyFilterB{w[4], w[5], w[6]});
}

void GX_SetDispCopySrc(u16 left, u16 top, u16 width, u16 height) {
  choose_source(gx().shadow.display_copy, left, top, width, height);
}

void GX_SetDispCopyDst(u16 width, u16 /*height*/) {
  gx().shadow.display_copy.stride = {VI_DISPLAY_PIX_SZ * width / line_size};
}

void GX_SetDispCopyGamma(u8 gamma) { gx().shadow.display_copy.control.gamma = as<Gamma>(gamma); }

void GX_SetDispCopyFrame2Field(u8 lines) {
  gx().shadow.display_copy.control.lines = as<CopyLines>(lines);
}

u32 GX_SetDispCopyYScale(f32 scale) {
  CopySetup& setup = gx().shadow.display_copy;
  gx().set(y_step(scale));
  setup.control.y_scale = y_step(scale).step != bp::CopyYScale::unscaled;
  return display_lines(setup.size.height_minus_1 + 1, scale);
}

/// The register holds the scale only roughly, so the plain ratio can give more lines than the
/// framebuffer has. This searches for the scale that comes closest without going over.
f32 GX_GetYScaleFactor(u16 efb_lines, u16 xfb_lines) {
  if (efb_lines == 0) return 1;
  const auto scale_for = [&](u32 lines) { return as<f32>(lines) / as<f32>(efb_lines); };
  u32 lines_asked = xfb_lines;
  while (lines_asked < 1024 && display_lines(efb_lines, scale_for(lines_asked)) < xfb_lines)
    ++lines_asked;
  while (lines_asked > 1 && display_lines(efb_lines, scale_for(lines_asked)) > xfb_lines)
    --lines_asked;
  return scale_for(lines_asked);
}

void GX_CopyDisp(void* framebuffer, u8 clear) {
  check_not_on_screen(framebuffer);
  gx().shadow.display_copy.control.to_xfb = true;
  start_copy(gx().shadow.display_copy, framebuffer, clear);
}

void GX_SetTexCopySrc(u16 left, u16 top, u16 width, u16 height) {
  choose_source(gx().shadow.texture_copy, left, top, width, height);
}

void GX_SetTexCopyDst(u16 width, u16 /*height*/, u32 format, u8 halve) {
  CopySetup& setup = gx().shadow.texture_copy;
  const TextureShape row{tiles_of(format), std::max<u32>(width, 1)};
  setup.stride = {row.size() / line_size};
  setup.depth = (format & _GX_TF_ZTF) != 0;
  setup.control.set_format(format == GX_TF_Z16 ? CopyFormat::rg8
                                               : as<CopyFormat>(format % _GX_TF_ZTF));
  setup.control.halve = halve != 0;
  setup.control.convert = true;
  setup.control.intensity = format <= GX_TF_IA8 || format == GX_CTF_YUVA8;
}

void GX_CopyTex(void* texels, u8 clear) { start_copy(gx().shadow.texture_copy, texels, clear); }

void GX_AdjustForOverscan(const GXRModeObj* mode, GXRModeObj* smaller, u16 margin_x, u16 margin_y) {
  const GXRModeObj full = *mode;
  const bool progressive = (full.viTVMode & VI_PROGRESSIVE) != 0;
  const bool line_doubled = full.xfbMode == VI_XFBMODE_SF && !progressive;
  *smaller = full;
  smaller->fbWidth = as<u16>(full.fbWidth - 2 * margin_x);
  smaller->efbHeight = as<u16>(full.efbHeight - 2 * margin_y * full.efbHeight / full.xfbHeight);
  smaller->xfbHeight = as<u16>(full.xfbHeight - (line_doubled ? margin_y : 2 * margin_y));
  smaller->viWidth = as<u16>(full.viWidth - 2 * margin_x);
  smaller->viHeight = as<u16>(full.viHeight - 2 * margin_y);
  smaller->viXOrigin = as<u16>(full.viXOrigin + margin_x);
  smaller->viYOrigin = as<u16>(full.viYOrigin + margin_y);
}

}  // extern "C"
}  // namespace vaquita::ogc
