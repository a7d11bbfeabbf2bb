// Fog, depth, blending, and the CPU's own access to the EFB.
#include <cmath>

#include "gx/alpha_test.hpp"
#include "gx/depth.hpp"
#include "gx/fog_terms.hpp"
#include "ogc/gx/context.hpp"

namespace vaquita::ogc {
namespace {

void choose_blend(bp::BlendMode& mode, u8 type, u8 source, u8 destination, u8 logic) {
  mode.blend = type == GX_BM_BLEND || type == GX_BM_SUBTRACT;
  mode.subtract = type == GX_BM_SUBTRACT;
  mode.logic = type == GX_BM_LOGIC;
  mode.src = as<BlendFactor>(source);
  mode.dst = as<BlendFactor>(destination);
  mode.logic_op = as<LogicOp>(logic);
}

struct FogRegisters {
  f32 a = 0;
  f32 c = 0;
  u32 b_magnitude = 0;
  u32 b_shift = 0;
};

FogRegisters fog_registers(ProjectionKind projection, f32 start, f32 end, f32 near_z, f32 far_z) {
  if (far_z == near_z || end == start) return {};
  const FogTerms terms = fog_terms(projection, start, end, near_z, far_z);
  if (projection == ProjectionKind::orthographic) return {terms.a, terms.c};
  // libogc splits B into a mantissa above 1/2 and up to 1, and a shift that A shares. It scales the
  // mantissa by a little more than 2^23.
  constexpr f32 mantissa_scale = 8388638;
  int exponent = 0;
  f32 mantissa = std::frexp(terms.b, &exponent);
  if (mantissa == 0.5F) {
    mantissa = 1;
    --exponent;
  }
  return {std::ldexp(terms.a, -exponent - 1), terms.c,
          as<u32>(std::lround(std::trunc(mantissa_scale * mantissa))), as<u32>(exponent + 1)};
}

/// The GPU, once it has drawn what the program has sent.
Gpu& finished_gpu() {
  gx().submit();
  return gx().gpu();
}

/// A Wii remote that points off the screen can easily lead a program to peek outside the EFB, so
/// that is only a warning.
bool is_in_efb(u16 x, u16 y) {
  const bool antialiased = gx().get<bp::PixelControl>().format == PixelFormat::rgb565_z16;
  if (x < efb_width && y < efb_height / (antialiased ? 2 : 1)) return true;
  gx().log().report_call(gx().site, hazards::rules::access_outside_efb,
                         "a peek or a poke lies outside the EFB");
  return false;
}

Gpu& gpu_to_poke() {
  gx().host.on_poke();
  return finished_gpu();
}

}  // namespace

extern "C" {

void GX_SetFog(u8 type, f32 start, f32 end, f32 near_z, f32 far_z, GXColor color) {
  constexpr u8 curves_per_projection = GX_FOG_ORTHO_LIN - GX_FOG_PERSP_LIN;
  const auto projection = as<ProjectionKind>(type / curves_per_projection);
  const FogRegisters terms = fog_registers(projection, start, end, near_z, far_z);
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
  const f32 tangent = projection[3][3] == 0 ? 1 / projection[0][0] : 1 / std::sqrt(3.0F);
  for (u32 entry = 0; entry < std::size(table->r); ++entry) {
    const f32 slope = as<f32>(64 * (entry + 1)) * tangent / as<f32>(width);
    table->r[entry] = as<u16>(std::min(256 * std::sqrt(1 + slope * slope), 4095.0F));
  }
}

void GX_SetFogRangeAdj(u8 enable, u16 center, const GXFogAdjTbl* table) {
  for (u32 pair = 0; enable && pair < bp::FogRangeFactors::slot.count; ++pair)
    gx().set(bp::FogRangeFactors{table->r[2 * pair], table->r[2 * pair + 1]}, pair);
  gx().set(bp::FogRange{as<u32>(center + screen_origin), enable != 0});
}

void GX_SetZMode(u8 test, u8 compare, u8 write) {
  gx().set(bp::ZMode{test != 0, as<Compare>(compare), write != 0});
}

void GX_SetZCompLoc(u8 before_texturing) {
  gx().edit<bp::PixelControl>([&](auto& control) { control.early_z = before_texturing; });
}

void GX_SetBlendMode(u8 type, u8 source, u8 destination, u8 logic) {
  gx().edit<bp::BlendMode>(
      [&](auto& mode) { choose_blend(mode, type, source, destination, logic); });
}

void GX_SetColorUpdate(u8 enable) {
  gx().edit<bp::BlendMode>([&](auto& mode) { mode.color_write = enable; });
}

void GX_SetAlphaUpdate(u8 enable) {
  gx().edit<bp::BlendMode>([&](auto& mode) { mode.alpha_write = enable; });
}

void GX_SetDither(u8 enable) {
  gx().edit<bp::BlendMode>([&](auto& mode) { mode.dither = enable; });
}

void GX_SetDstAlpha(u8 enable, u8 alpha) {
  gx().edit<bp::ConstantAlpha>([&](auto& constant) {
    constant.enable = enable;
    constant.alpha = alpha;
  });
}

void GX_SetPixelFmt(u8 format, u8 depth_encoding) {
  const bool one_plane = format >= GX_PF_Y8 && format <= GX_PF_V8;
  gx().edit<bp::PixelControl>([&](auto& control) {
    control.format =
        one_plane ? PixelFormat::y8 : std::min(as<PixelFormat>(format), PixelFormat::yuv420);
    control.depth_encoding = as<DepthEncoding>(depth_encoding);
  });
  if (one_plane)
    gx().edit<bp::ConstantAlpha>([&](auto& constant) { constant.yuv_plane = format - GX_PF_Y8; });
  gx().edit_later<bp::GenMode>([&](auto& mode) { mode.multisample = format == GX_PF_RGB565_Z16; });
}

void GX_SetFieldMask(u8 even, u8 odd) {
  gx().set(bp::FieldMask{.write_odd = odd != 0, .write_even = even != 0});
}

void GX_SetFieldMode(u8 field_rendering, u8 half_aspect) {
  gx().edit<bp::LinePoint>([&](auto& sizes) { sizes.half_height = half_aspect; });
  gx().set(bp::FieldMode{field_rendering != 0});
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
  const Rgba8 pixel = is_in_efb(x, y) ? finished_gpu().peek_color({x, y}) : Rgba8{};
  const u8 fixed_alpha = gx().peek_alpha == GX_READ_FF ? 0xFF : 0;
  *color = {pixel.r, pixel.g, pixel.b, gx().peek_alpha == GX_READ_NONE ? pixel.a : fixed_alpha};
}

void GX_PeekZ(u16 x, u16 y, u32* depth) {
  *depth = is_in_efb(x, y) ? finished_gpu().peek_depth({x, y}) : 0;
}

void GX_PokeARGB(u16 x, u16 y, GXColor color) {
  const bp::AlphaTest test = gx().poke_alpha_test;
  if (!is_in_efb(x, y) || !passes(test.func0, color.a, test.ref0)) return;
  gpu_to_poke().poke_color({x, y}, {color.r, color.g, color.b, color.a}, gx().poke_mode);
}

void GX_PokeZ(u16 x, u16 y, u32 depth) {
  if (is_in_efb(x, y)) gpu_to_poke().poke_depth({x, y}, depth & max_depth, gx().poke_mode);
}

void GX_PokeAlphaRead(u8 mode) { gx().peek_alpha = mode; }

void GX_PokeAlphaMode(u8 compare, u8 threshold) {
  gx().poke_alpha_test = {.func0 = as<Compare>(compare), .ref0 = threshold};
}

void GX_PokeBlendMode(u8 type, u8 source, u8 destination, u8 logic) {
  choose_blend(gx().poke_mode.blend, type, source, destination, logic);
}

void GX_PokeColorUpdate(u8 enable) { gx().poke_mode.blend.color_write = enable; }
void GX_PokeAlphaUpdate(u8 enable) { gx().poke_mode.blend.alpha_write = enable; }
void GX_PokeDither(u8 enable) { gx().poke_mode.blend.dither = enable; }

void GX_PokeDstAlpha(u8 enable, u8 alpha) { gx().poke_mode.constant_alpha = {alpha, enable != 0}; }

void GX_PokeZMode(u8 test, u8 compare, u8 write) {
  gx().poke_mode.depth = {test != 0, as<Compare>(compare), write != 0};
}

}  // extern "C"
}  // namespace vaquita::ogc
