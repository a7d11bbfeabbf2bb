// The BP registers of the texture environment (TEV), fog and the alpha test.
#pragma once

#include <array>
#include <vaquita/registers/declaration.hpp>
#include <vaquita/registers/enums.hpp>

namespace vaquita::bp {

/// Register j holds the inputs of stages 2j and 2j + 1.
struct TevOrder {
  static constexpr Slot slot{Bus::bp, "tev_order", 0x28, 8};
  std::array<u32, 2> map{};
  std::array<u32, 2> coord{};
  std::array<bool, 2> textured{};
  std::array<RasterSource, 2> raster{};

  constexpr void fields(auto&& field) {
    field("map0", map[0], 0, 3);
    field("coord0", coord[0], 3, 3);
    field("textured0", textured[0], 6, 1);
    field("raster0", raster[0], 7, 3);
    field("map1", map[1], 12, 3);
    field("coord1", coord[1], 15, 3);
    field("textured1", textured[1], 18, 1);
    field("raster1", raster[1], 19, 3);
  }
};

/// dest = (d + bias +- mix(a, b, c)) * scale, or in compare mode d + (a > b ? c : 0).
struct TevColor {
  static constexpr Slot slot{Bus::bp, "tev_color", 0xC0, 16, 2};
  ColorInput a = ColorInput::zero;
  ColorInput b = ColorInput::zero;
  ColorInput c = ColorInput::zero;
  ColorInput d = ColorInput::zero;
  TevBias bias{};
  bool subtract{};  ///< In compare mode: test for equal, not greater.
  bool clamp{};
  TevScale scale{};  ///< In compare mode: a TevComparison.
  TevRegister dest{};

  constexpr void fields(auto&& field) {
    field("a", a, 12, 4);
    field("b", b, 8, 4);
    field("c", c, 4, 4);
    field("d", d, 0, 4);
    field("bias", bias, 16, 2);
    field("subtract", subtract, 18, 1);
    field("clamp", clamp, 19, 1);
    field("scale", scale, 20, 2);
    field("dest", dest, 22, 2);
  }
};

struct TevAlpha {
  static constexpr Slot slot{Bus::bp, "tev_alpha", 0xC1, 16, 2};
  AlphaInput a = AlphaInput::zero;
  AlphaInput b = AlphaInput::zero;
  AlphaInput c = AlphaInput::zero;
  AlphaInput d = AlphaInput::zero;
  TevBias bias{};
  bool subtract{};  ///< In compare mode: test for equal, not greater.
  bool clamp{};
  TevScale scale{};  ///< In compare mode: a TevComparison.
  TevRegister dest{};
  u32 raster_swap{};
  u32 texture_swap{};

  constexpr void fields(auto&& field) {
    field("a", a, 13, 3);
    field("b", b, 10, 3);
    field("c", c, 7, 3);
    field("d", d, 4, 3);
    field("bias", bias, 16, 2);
    field("subtract", subtract, 18, 1);
    field("clamp", clamp, 19, 1);
    field("scale", scale, 20, 2);
    field("dest", dest, 22, 2);
    field("raster_swap", raster_swap, 0, 2);
    field("texture_swap", texture_swap, 2, 2);
  }
};

/// Half of PREV, C0, C1 or C2; or with `konst`, of K0 to K3. See Registers::tev_color.
struct TevRedAlpha {
  static constexpr Slot slot{Bus::bp, "tev_ra", 0xE0, 4, 2};
  s32 r{};
  s32 a{};
  bool konst{};

  constexpr void fields(auto&& field) {
    field("r", r, 0, 11);
    field("a", a, 12, 11);
    field("konst", konst, 23, 1);
  }
};

struct TevBlueGreen {
  static constexpr Slot slot{Bus::bp, "tev_bg", 0xE1, 4, 2};
  s32 b{};
  s32 g{};
  bool konst{};

  constexpr void fields(auto&& field) {
    field("b", b, 0, 11);
    field("g", g, 12, 11);
    field("konst", konst, 23, 1);
  }
};

struct FogRange {
  static constexpr Slot slot{Bus::bp, "fog_range", 0xE8};
  u32 center{};  ///< The EFB column, plus 342.
  bool enable{};

  constexpr void fields(auto&& field) {
    field("center", center, 0, 10);
    field("enable", enable, 10, 1);
  }
};

/// Entry n, in 1/256, applies 32 (n + 1) pixels from the centre. Register j holds entries 2j and 2j
/// + 1.
struct FogRangeFactors {
  static constexpr Slot slot{Bus::bp, "fog_range_factors", 0xE9, 5};
  u32 even{};
  u32 odd{};

  constexpr void fields(auto&& field) {
    field("even", even, 0, 12);
    field("odd", odd, 12, 12);
  }
};

/// The amount of fog at depth z is A / (B - z) - C in perspective, and A z - C otherwise. B is held
/// as a magnitude and a shift, and C is in FogMode.
struct FogA {
  static constexpr Slot slot{Bus::bp, "fog_a", 0xEE};
  float value{};
  constexpr void fields(auto&& field) { field("value", value, 0, 20); }
};

struct FogBMagnitude {
  static constexpr Slot slot{Bus::bp, "fog_b_magnitude", 0xEF};
  u32 value{};
  constexpr void fields(auto&& field) { field("value", value, 0, 24); }
};

struct FogBShift {
  static constexpr Slot slot{Bus::bp, "fog_b_shift", 0xF0};
  u32 value{};
  constexpr void fields(auto&& field) { field("value", value, 0, 5); }
};

struct FogMode {
  static constexpr Slot slot{Bus::bp, "fog_mode", 0xF1};
  float c{};
  ProjectionKind projection{};
  FogCurve curve{};

  constexpr void fields(auto&& field) {
    field("c", c, 0, 20);
    field("projection", projection, 20, 1);
    field("curve", curve, 21, 3);
  }
};

struct FogColor {
  static constexpr Slot slot{Bus::bp, "fog_color", 0xF2};
  u8 r{};
  u8 g{};
  u8 b{};

  constexpr void fields(auto&& field) {
    field("r", r, 16, 8);
    field("g", g, 8, 8);
    field("b", b, 0, 8);
  }
};

struct AlphaTest {
  static constexpr Slot slot{Bus::bp, "alpha_test", 0xF3};
  Compare func0 = Compare::always;
  u8 ref0{};
  AlphaLogic logic{};
  Compare func1 = Compare::always;
  u8 ref1{};

  constexpr void fields(auto&& field) {
    field("func0", func0, 16, 3);
    field("ref0", ref0, 0, 8);
    field("logic", logic, 22, 2);
    field("func1", func1, 19, 3);
    field("ref1", ref1, 8, 8);
  }
};

struct DepthTextureBias {
  static constexpr Slot slot{Bus::bp, "depth_texture_bias", 0xF4};
  u32 value{};
  constexpr void fields(auto&& field) { field("value", value, 0, 24); }
};

struct DepthTexture {
  static constexpr Slot slot{Bus::bp, "depth_texture", 0xF5};
  DepthTextureFormat format{};
  DepthTextureOp op{};

  constexpr void fields(auto&& field) {
    field("format", format, 0, 2);
    field("op", op, 2, 2);
  }
};

/// Register j holds the constants of stages 2j and 2j + 1, and half of swap table j / 2: the
/// sources of red and green if j is even, of blue and alpha if it is odd.
struct TevKonstSelect {
  static constexpr Slot slot{Bus::bp, "tev_konst_select", 0xF6, 8};
  std::array<Component, 2> swap{};
  std::array<Konst, 2> color{};
  std::array<Konst, 2> alpha{};

  constexpr void fields(auto&& field) {
    field("swap0", swap[0], 0, 2);
    field("swap1", swap[1], 2, 2);
    field("color0", color[0], 4, 5);
    field("alpha0", alpha[0], 9, 5);
    field("color1", color[1], 14, 5);
    field("alpha1", alpha[1], 19, 5);
  }
};

}  // namespace vaquita::bp
