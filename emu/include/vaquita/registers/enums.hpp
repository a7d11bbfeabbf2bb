// The values that register fields take, numbered as the hardware numbers them.
#pragma once

#include <vaquita/base/types.hpp>
#include <vaquita/base/windows_macros.hpp>

namespace vaquita {

// Vertices.
enum class Primitive : u8 {
  quads,
  quads2,  ///< A second code for quads.
  triangles,
  triangle_strip,
  triangle_fan,
  lines,
  line_strip,
  points,
};
enum class AttributeMode : u8 { absent, direct, index8, index16 };
/// Codes 5 to 7 act as float32.
enum class ComponentType : u8 { uint8, int8, uint16, int16, float32 };
enum class ColorType : u8 { rgb565, rgb8, rgbx8, rgba4, rgba6, rgba8 };

// Transform.
/// Whether a channel's material or ambient colour comes from a register or from the vertex.
enum class ColorSource : u8 { reg, vertex };
/// What a light is multiplied by: 1, N.L with its sign, or N.L clamped at zero.
enum class DiffuseFunction : u8 { none, sign, clamp };
enum class AttenuationKind : u8 { specular, spot };
enum class ProjectionKind : u8 { perspective, orthographic };
enum class TexGenType : u8 { matrix, emboss, color0, color1 };
/// The vector that a texgen's matrix multiplies: (a, b, 1, 1) or (a, b, c, 1).
enum class TexGenInput : u8 { ab11, abc1 };
enum class TexGenOutput : u8 { st, stq };
enum class TexGenSource : u8 {
  position,
  normal,
  colors,
  binormal,
  tangent,
  tex0,
  tex1,
  tex2,
  tex3,
  tex4,
  tex5,
  tex6,
  tex7
};

// Set-up. The front of a triangle runs clockwise on the screen.
enum class Cull : u8 { none, back, front, all };

// Textures.
enum class TextureFormat : u8 {
  i4,
  i8,
  ia4,
  ia8,
  rgb565,
  rgb5a3,
  rgba8,
  c4 = 8,
  c8,
  c14x2,
  cmpr = 14
};
enum class PaletteFormat : u8 { ia8, rgb565, rgb5a3 };
/// Code 3 acts as clamp.
enum class Wrap : u8 { clamp, repeat, mirror };
enum class Filter : u8 { nearest, linear };
enum class MipFilter : u8 { none, nearest, linear };
enum class LodMethod : u8 { edge, diagonal };
enum class Anisotropy : u8 { x1, x2, x4 };
enum class PreloadKind : u8 { cmpr, bits4, bits8or16, bits32 };

// Indirect texturing.
enum class IndirectFormat : u8 { bits8, bits5, bits4, bits3 };
enum class BumpAlpha : u8 { off, s, t, u };
enum class IndirectMatrixSlot : u8 { off, m0, m1, m2 };
enum class IndirectMatrixKind : u8 { fixed, dynamic_s, dynamic_t };
enum class IndirectWrap : u8 { off, w256, w128, w64, w32, w16, zero };

// The texture environment (TEV). `tex` is a stage's texel, `ras` the rasterised vertex colour, and
// `konst` its constant. The suffix _a means that input's alpha, in all three colour components.
enum class ColorInput : u8 {
  prev,
  prev_a,
  c0,
  c0_a,
  c1,
  c1_a,
  c2,
  c2_a,
  tex,
  tex_a,
  ras,
  ras_a,
  one,
  half,
  konst,
  zero
};
enum class AlphaInput : u8 { prev, c0, c1, c2, tex, ras, konst, zero };
enum class TevBias : u8 { zero, plus_half, minus_half, compare };
enum class TevScale : u8 { x1, x2, x4, half };
/// What a combiner in compare mode compares. It takes the place of the scale.
enum class TevComparison : u8 { r8, gr16, bgr24, each };
enum class TevRegister : u8 { prev, c0, c1, c2 };
enum class RasterSource : u8 { color0, color1, bump = 5, bump_normalized, zero };
enum class Component : u8 { r, g, b, a };
enum class Konst : u8 {
  one,
  seven_eighths,
  three_quarters,
  five_eighths,
  half,
  three_eighths,
  quarter,
  eighth,
  k0 = 12,
  k1,
  k2,
  k3,
  k0_r,
  k1_r,
  k2_r,
  k3_r,
  k0_g,
  k1_g,
  k2_g,
  k3_g,
  k0_b,
  k1_b,
  k2_b,
  k3_b,
  k0_a,
  k1_a,
  k2_a,
  k3_a
};
enum class AlphaLogic : u8 { both, either, differ, agree };
enum class FogCurve : u8 { off, linear = 2, exp = 4, exp2, reverse_exp, reverse_exp2 };
enum class DepthTextureFormat : u8 { z8, z16, z24 };
enum class DepthTextureOp : u8 { off, add, replace };

// Pixel engine.
/// The incoming value is on the left. Bits 0, 1 and 2 accept less, equal and greater.
enum class Compare : u8 {
  never,
  less,
  equal,
  less_equal,
  greater,
  not_equal,
  greater_equal,
  always
};
/// "Other" is the destination in a source factor, and the source in a destination factor.
enum class BlendFactor : u8 {
  zero,
  one,
  other_color,
  inverse_other_color,
  src_alpha,
  inverse_src_alpha,
  dst_alpha,
  inverse_dst_alpha
};
enum class LogicOp : u8 {
  clear,
  src_and_dst,
  src_and_not_dst,
  copy,
  not_src_and_dst,
  keep,
  src_xor_dst,
  src_or_dst,
  nor,
  equivalent,
  invert,
  src_or_not_dst,
  not_src,
  not_src_or_dst,
  nand,
  set
};
enum class PixelFormat : u8 { rgb8_z24, rgba6_z24, rgb565_z16, z24, y8, yuv420 };
enum class DepthEncoding : u8 { linear, near, mid, far };

// Copies.
enum class CopyFormat : u8 { r4, i8, ra4, ra8, rgb565, rgb5a3, rgba8, a8, r8, g8, b8, rg8, gb8 };
/// Code 3 acts as 2.2.
enum class Gamma : u8 { g1_0, g1_7, g2_2 };
enum class CopyLines : u8 { all, even = 2, odd };

}  // namespace vaquita
