// Copies out of the EFB, to the display and to textures.
#include <fmt/format.h>
#include <ogc/video_types.h>

#include "ogc/gx/context.hpp"

namespace vaquita::ogc {
namespace {

constexpr Bug copy_never_set_up{
    "before GX_SetTexCopySrc and GX_SetTexCopyDst, libogc's GX_CopyTex zeroes the counts of "
    "stages, "
    "channels and coordinates",
    "call both first"};
constexpr Bug texture_copy_unclamped{
    "libogc never clamps a texture copy, so the filter mixes the rows above and below the source "
    "into its first and last",
    "switch the vertical filter off for the copy (GX_SetCopyFilter)"};
constexpr Bug copy_stride_too_wide{
    "libogc has no tile for GX_CTF_YUVA8, and spaces the copy's rows twice as far apart as they "
    "belong",
    "pass GX_SetTexCopyDst half the width"};
constexpr Bug overscan_trims_twice{
    "libogc takes the vertical margin twice from the viHeight of a progressive mode",
    "add twice the margin to viHeight afterwards"};

/// libogc does not mask x, so what is too large for it spills into y.
template <Register R>
R corner_of(u32 x, u32 y) {
  constexpr int bits = 10;
  check_range(as<s32>(x), 0, low_bits(bits), "the copy's left edge, or its width less 1,");
  check_range(as<s32>(y), 0, low_bits(bits), "the copy's top edge, or its height less 1,");
  return unpack<R>(y << bits | x);
}

void choose_source(CopySetup& setup, u16 left, u16 top, u16 width, u16 height) {
  setup.corner = corner_of<bp::CopySource>(left, top);
  setup.size = corner_of<bp::CopySize>(width - 1U, height - 1U);
}

void send_or_zero(Encoder& fifo, const auto& value) {
  // What libogc has not set is a word of zeros, and that reads as a write to register 0.
  if (!value) return fifo.set(bp::GenMode{});
  fifo.set(*value);
}

/// A clear passes through the depth and blending units, so they are switched off for the copy. The
/// shadow keeps the program's settings, and those are sent again afterwards.
void start_copy(const CopySetup& setup, void* destination, u8 clear) {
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
  send_or_zero(fifo, setup.corner);
  send_or_zero(fifo, setup.size);
  send_or_zero(fifo, setup.stride);
  fifo.set(bp::CopyDestination{line_of(destination)});
  auto control = setup.control;
  control.clear = is_on(clear);
  fifo.set(control);
  if (clear) {
    fifo.set(depth);
    fifo.set(blend);
  }
  if (other_pixels) fifo.set(pixels);
  context.submit();
}

void check_not_on_screen(const void* framebuffer) {
  Context& context = gx();
  const void* on_screen = context.host.framebuffer_on_screen();
  if (!on_screen ||
      context.bridge.framebuffer_of(framebuffer) != context.bridge.framebuffer_of(on_screen))
    return;
  context.bridge.check_copy_to_screen(context.host.seconds_since_retrace(),
                                      context.drew_since_retrace, context.site);
}

bool filter_reaches_other_rows() {
  const auto above = gx().get<bp::CopyFilterA>();
  const auto below = gx().get<bp::CopyFilterB>();
  return above.w0 + above.w1 + below.w5 + below.w6 > 0;
}

}  // namespace

extern "C" {

void GX_SetCopyClear(GXColor color, u32 depth) {
  gx().set(bp::ClearRedAlpha{color.r, color.a});
  gx().set(bp::ClearBlueGreen{color.b, color.g});
  gx().set(bp::ClearDepth{depth});
}

void GX_SetCopyClamp(u8 edges) {
  bp::Copy& control = gx().shadow.display_copy.control;
  control.clamp_top = (edges & GX_CLAMP_TOP) != 0;
  control.clamp_bottom = (edges & GX_CLAMP_BOTTOM) != 0;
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
  at_most(*std::max_element(w, w + std::size(sharp)), 63, "a weight of the filter");
  gx().set(bp::CopyFilterA{w[0], w[1], w[2], w[3]});
  gx().set(bp::CopyFilterB{w[4], w[5], w[6]});
}

void GX_SetDispCopySrc(u16 left, u16 top, u16 width, u16 height) {
  choose_source(gx().shadow.display_copy, left, top, width, height);
}

void GX_SetDispCopyDst(u16 width, u16 /*height*/) {
  gx().shadow.display_copy.stride = bp::CopyStride{VI_DISPLAY_PIX_SZ * width / line_size};
}

void GX_SetDispCopyGamma(u8 gamma) {
  gx().shadow.display_copy.control.gamma = at_most<Gamma>(gamma, GX_GM_2_2, "the gamma");
}

void GX_SetDispCopyFrame2Field(u8 lines) {
  gx().shadow.display_copy.control.lines =
      at_most<CopyLines>(lines, GX_COPY_INTLC_ODD, "the choice of lines");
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
  if (!is_copy_format(format))
    report_argument(fmt::format("{:#x} is no format that a copy can have", format));
  if (format == GX_CTF_YUVA8) report_bug(copy_stride_too_wide);
  const TextureShape row{tiles_of(format), std::max<u32>(width, 1)};
  // Where libogc has no tile for a format, it counts a line for each texel.
  const bool has_tile = is_copy_format(format) && format != GX_CTF_YUVA8;
  setup.stride = bp::CopyStride{has_tile ? row.size() / line_size : row.width};
  setup.depth = (format & _GX_TF_ZTF) != 0;
  setup.control.set_format(format == GX_TF_Z16 ? CopyFormat::rg8
                                               : as<CopyFormat>(format % _GX_TF_ZTF));
  setup.control.halve = is_on(halve);
  setup.control.convert = true;
  setup.control.intensity = format <= GX_TF_IA8 || format == GX_CTF_YUVA8;
}

void GX_CopyTex(void* texels, u8 clear) {
  const CopySetup& setup = gx().shadow.texture_copy;
  const bp::Copy asked = gx().shadow.display_copy.control;
  if (!setup.size || !setup.stride) report_bug(copy_never_set_up);
  if ((asked.clamp_top || asked.clamp_bottom) && filter_reaches_other_rows())
    report_bug(texture_copy_unclamped);
  start_copy(setup, texels, clear);
}

void GX_AdjustForOverscan(const GXRModeObj* mode, GXRModeObj* smaller, u16 margin_x, u16 margin_y) {
  const GXRModeObj full = *mode;
  const bool progressive = (full.viTVMode & VI_PROGRESSIVE) != 0;
  const bool line_doubled = full.xfbMode == VI_XFBMODE_SF && !progressive;
  if (full.xfbHeight == 0) throw Error("GX_AdjustForOverscan: the mode's xfbHeight is 0");
  if (progressive && margin_y != 0) report_bug(overscan_trims_twice);
  *smaller = full;
  smaller->fbWidth = as<u16>(full.fbWidth - 2 * margin_x);
  smaller->efbHeight = as<u16>(full.efbHeight - 2 * margin_y * full.efbHeight / full.xfbHeight);
  smaller->xfbHeight = as<u16>(full.xfbHeight - (line_doubled ? margin_y : 2 * margin_y));
  smaller->viWidth = as<u16>(full.viWidth - 2 * margin_x);
  smaller->viHeight = as<u16>(full.viHeight - (progressive ? 4 : 2) * margin_y);
  smaller->viXOrigin = as<u16>(full.viXOrigin + margin_x);
  smaller->viYOrigin = as<u16>(full.viYOrigin + margin_y);
}

}  // extern "C"
}  // namespace vaquita::ogc
