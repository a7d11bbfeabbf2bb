// Fog, depth, blending, and the CPU's own access to the EFB.
#include <cmath>

#include "gx/alpha_test.hpp"
#include "gx/fog_terms.hpp"
#include "ogc/gx/context.hpp"

namespace vaquita::ogc {
namespace {

constexpr Bug depth_poke_ignored{
    "libogc's GX_PokeZMode, which GX_Init calls too, always switches the depth test off, so "
    "GX_PokeZ writes nothing",
    "draw a point at that depth"};

void choose_blend(bp::BlendMode& mode, u8 type, u8 source, u8 destination, u8 logic) {
  at_most(type, GX_BM_SUBTRACT, "the blend mode");
  mode.blend = type == GX_BM_BLEND || type == GX_BM_SUBTRACT;
  mode.subtract = type == GX_BM_SUBTRACT;
  mode.logic = type == GX_BM_LOGIC;
  mode.src = as<BlendFactor>(one_of(source, GX_BL_INVDSTALPHA + 1, "the source factor"));
  mode.dst = as<BlendFactor>(one_of(destination, GX_BL_INVDSTALPHA + 1, "the destination factor"));
  mode.logic_op = as<LogicOp>(one_of(logic, GX_LO_SET + 1, "the logic operation"));
}

struct FogRegisters {
  f32 a = 0;
  f32 c = 0;
  u32 b_magnitude = 0;
  u32 b_shift = 0;
};

/// libogc multiplies by a reciprocal here, which can leave A or C one step below the quotient.
FogRegisters orthographic_fog(f32 start, f32 end, f32 near_z, f32 far_z) {
  if (far_z == near_z || end == start) return {};
  const f32 per_span = 1 / (end - start);
  return {(far_z - near_z) * per_span, (start - near_z) * per_span};
}

/// libogc splits B into a mantissa from 1/2 to 1, and a shift that A shares. It scales the mantissa
/// by a little more than 2^23.
FogRegisters perspective_fog(f32 start, f32 end, f32 near_z, f32 far_z) {
  constexpr f32 mantissa_scale = 8388638;
  const FogTerms terms = far_z == near_z || end == start
                             ? FogTerms{.b = 0.5F}
                             : fog_terms(ProjectionKind::perspective, start, end, near_z, far_z);
  if (std::isinf(terms.b)) throw Error("GX_SetFog: these planes would hang a console");
  f32 mantissa = terms.b;
  int shift = 1;
  for (; mantissa > 1; ++shift) mantissa /= 2;
  for (; mantissa > 0 && mantissa < 0.5F; --shift) mantissa *= 2;
  // The processor's shift by a negative count gives 0.
  const f32 divisor = shift < 0 ? 0 : std::ldexp(1.0F, shift);
  return {terms.a / divisor, terms.c, to_word(mantissa_scale * mantissa), as<u32>(shift)};
}

/// The GPU, once it has drawn what the program has sent.
Gpu& finished_gpu() {
  gx().submit();
  return gx().gpu();
}

/// A Wii remote that points off the screen can easily lead a program to peek outside the EFB, so
/// that is only a warning.
std::optional<Point> efb_pixel(u16 x, u16 y) {
  const bool antialiased = gx().get<bp::PixelControl>().format == PixelFormat::rgb565_z16;
  const Rect efb{0, 0, efb_width, efb_height / (antialiased ? 2 : 1)};
  if (!efb.contains({x, y})) {
    gx().log().report_call(gx().site, hazards::rules::access_outside_efb,
                           "a peek or a poke lies outside the EFB");
  }
  // libogc keeps ten bits of each coordinate.
  const Point pixel{x % 1024, y % 1024};
  return efb.contains(pixel) ? std::optional(pixel) : std::nullopt;
}

Gpu& gpu_to_poke() {
  gx().host.on_poke();
  return finished_gpu();
}

}  // namespace

extern "C" {

void GX_SetFog(u8 type, f32 start, f32 end, f32 near_z, f32 far_z, GXColor color) {
  constexpr u8 curves_per_projection = GX_FOG_ORTHO_LIN - GX_FOG_PERSP_LIN;
  const auto projection = as<ProjectionKind>(
      one_of(type, 2 * curves_per_projection, "the fog's type") / curves_per_projection);
  const FogRegisters terms =
      (projection == ProjectionKind::orthographic ? orthographic_fog : perspective_fog)(
          start, end, near_z, far_z);
  gx().set(bp::FogA{terms.a});
  gx().set(bp::FogBMagnitude{terms.b_magnitude});
  gx().set(bp::FogBShift{terms.b_shift});
  gx().set(bp::FogMode{terms.c, projection, as<FogCurve>(type % curves_per_projection)});
  GX_SetFogColor(color);
}

void GX_SetFogColor(GXColor color) { gx().set(bp::FogColor{color.r, color.g, color.b}); }

/// Each entry is a ratio for one column of pixels: their true distance from the eye, over their
/// depth.
void GX_InitFogAdjTable(GXFogAdjTbl* table, u16 width, const f32 projection[4][4]) {
  constexpr f32 pixels_per_entry = 32;
  // An orthographic view is taken to have a field of 60 degrees, whose half has this cotangent.
  constexpr f32 orthographic_cotangent = 1.7320499F;
  const bool perspective = projection[3][3] == 0;
  const f32 near_z = projection[2][3] / (projection[2][2] - 1);
  const f32 half_width = (perspective ? near_z : 1) / projection[0][0];
  const f32 depth = perspective ? near_z : half_width * orthographic_cotangent;
  for (u32 entry = 0; entry < std::size(table->r); ++entry) {
    const f32 x = as<f32>(entry + 1) * pixels_per_entry * (2 / as<f32>(width)) * half_width;
    table->r[entry] = as<u16>(to_word(256 * std::sqrt(x * x / (depth * depth) + 1)) & low_bits(12));
  }
}

void GX_SetFogRangeAdj(u8 enable, u16 center, const GXFogAdjTbl* table) {
  for (u32 pair = 0; enable && pair < bp::FogRangeFactors::slot.count; ++pair)
    gx().set(bp::FogRangeFactors{table->r[2 * pair], table->r[2 * pair + 1]}, pair);
  gx().set(bp::FogRange{as<u32>(center + screen_origin), is_on(enable)});
}

void GX_SetZMode(u8 test, u8 compare, u8 write) {
  gx().set(bp::ZMode{is_on(test), comparison(compare), is_on(write)});
}

void GX_SetZCompLoc(u8 before_texturing) {
  gx().edit<bp::PixelControl>([&](auto& control) { control.early_z = is_on(before_texturing); });
}

void GX_SetBlendMode(u8 type, u8 source, u8 destination, u8 logic) {
  gx().edit<bp::BlendMode>(
      [&](auto& mode) { choose_blend(mode, type, source, destination, logic); });
}

void GX_SetColorUpdate(u8 enable) {
  gx().edit<bp::BlendMode>([&](auto& mode) { mode.color_write = is_on(enable); });
}

void GX_SetAlphaUpdate(u8 enable) {
  gx().edit<bp::BlendMode>([&](auto& mode) { mode.alpha_write = is_on(enable); });
}

void GX_SetDither(u8 enable) {
  gx().edit<bp::BlendMode>([&](auto& mode) { mode.dither = is_on(enable); });
}

void GX_SetDstAlpha(u8 enable, u8 alpha) {
  gx().edit<bp::ConstantAlpha>([&](auto& constant) {
    constant.enable = is_on(enable);
    constant.alpha = alpha;
  });
}

void GX_SetPixelFmt(u8 format, u8 depth_encoding) {
  at_most(format, GX_PF_YUV420, "the pixel format");
  const bool one_plane = format >= GX_PF_Y8 && format <= GX_PF_V8;
  gx().edit<bp::PixelControl>([&](auto& control) {
    control.format =
        one_plane ? PixelFormat::y8 : std::min(as<PixelFormat>(format), PixelFormat::yuv420);
    control.depth_encoding = at_most<DepthEncoding>(depth_encoding, GX_ZC_FAR, "the depth format");
  });
  if (one_plane) {
    // libogc puts the plane's number one bit higher than other libraries do.
    gx().edit<bp::ConstantAlpha>(
        [&](auto& constant) { constant.yuv_plane = 2 * (format - GX_PF_Y8); });
  }
  gx().edit_later<bp::GenMode>([&](auto& mode) { mode.multisample = format == GX_PF_RGB565_Z16; });
}

void GX_SetFieldMask(u8 even, u8 odd) {
  gx().set(bp::FieldMask{.write_odd = is_on(odd), .write_even = is_on(even)});
}

void GX_SetFieldMode(u8 field_rendering, u8 half_aspect) {
  gx().edit<bp::LinePoint>([&](auto& sizes) { sizes.half_height = is_on(half_aspect); });
  texture_barrier();
  gx().set(bp::FieldMode{is_on(field_rendering)});
  texture_barrier();
}

/// Rewriting this register makes later commands wait until the pipeline has finished its pixels.
void GX_PixModeSync() { gx().set(gx().get<bp::PixelControl>()); }

void GX_ClearBoundingBox() {
  constexpr BoundingBox empty;
  gx().set(bp::BoundingBoxX{empty.left, empty.right});
  gx().set(bp::BoundingBoxY{empty.top, empty.bottom});
}

void GX_ReadBoundingBox(u16* top, u16* bottom, u16* left, u16* right) {
  const BoundingBox box = finished_gpu().bounding_box();
  *top = box.top;
  *bottom = box.bottom;
  *left = box.left;
  *right = box.right;
}

void GX_PeekARGB(u16 x, u16 y, GXColor* color) {
  const std::optional<Point> place = efb_pixel(x, y);
  const Rgba8 pixel = place ? finished_gpu().peek_color(*place) : Rgba8{};
  const u8 fixed_alpha = gx().peek_alpha == GX_READ_FF ? 0xFF : 0;
  *color = {pixel.r, pixel.g, pixel.b, gx().peek_alpha >= GX_READ_NONE ? pixel.a : fixed_alpha};
}

void GX_PeekZ(u16 x, u16 y, u32* depth) {
  const std::optional<Point> place = efb_pixel(x, y);
  *depth = place ? finished_gpu().peek_depth(*place) : 0;
}

void GX_PokeARGB(u16 x, u16 y, GXColor color) {
  const std::optional<Point> place = efb_pixel(x, y);
  const bp::AlphaTest test = gx().poke_alpha_test;
  if (!place || !passes(test.func0, color.a, test.ref0)) return;
  gpu_to_poke().poke_color(*place, {color.r, color.g, color.b, color.a}, gx().poke_mode);
}

/// With the depth test off, no depth is written. That agrees with hwtests, whose copy filter test
/// notes that depth writes could not be made to work on a console.
void GX_PokeZ(u16 x, u16 y, u32 /*depth*/) {
  if (efb_pixel(x, y)) report_bug(depth_poke_ignored);
}

void GX_PokeAlphaRead(u8 mode) {
  gx().peek_alpha = as<u8>(at_most(mode, GX_READ_NONE, "the alpha's source") % 4);
}

void GX_PokeAlphaMode(u8 compare, u8 threshold) {
  gx().poke_alpha_test = {.func0 = comparison(compare), .ref0 = threshold};
}

void GX_PokeBlendMode(u8 type, u8 source, u8 destination, u8 logic) {
  choose_blend(gx().poke_mode.blend, type, source, destination, logic);
}

void GX_PokeColorUpdate(u8 enable) { gx().poke_mode.blend.color_write = is_on(enable); }
void GX_PokeAlphaUpdate(u8 enable) { gx().poke_mode.blend.alpha_write = is_on(enable); }
void GX_PokeDither(u8 enable) { gx().poke_mode.blend.dither = is_on(enable); }

void GX_PokeDstAlpha(u8 enable, u8 alpha) {
  gx().poke_mode.constant_alpha = {alpha, is_on(enable)};
}

/// libogc masks the switch and the comparison away before it writes them.
void GX_PokeZMode(u8 /*test*/, u8 /*compare*/, u8 write) {
  gx().poke_mode.depth = {.write = is_on(write)};
}

}  // extern "C"
}  // namespace vaquita::ogc
