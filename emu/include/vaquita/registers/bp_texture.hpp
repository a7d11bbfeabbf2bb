// The BP registers of texture memory (TMEM), the eight texture maps and indirect texturing.
// An address "in lines" counts 32 bytes at a time.
#pragma once

#include <array>
#include <vaquita/registers/declaration.hpp>
#include <vaquita/registers/enums.hpp>

namespace vaquita::bp {

// Indirect texturing.

/// Register 3m + c holds column c of matrix m in fixed point, and two bits of the exponent by which
/// that whole matrix is scaled.
struct IndirectMatrixColumn {
  static constexpr Slot slot{Bus::bp, "indirect_matrix", 0x06, 9};
  static constexpr int fraction_bits = 10;
  static constexpr int exponent_bias = 17;
  s32 top{};
  s32 bottom{};
  u32 exponent_bits{};

  constexpr void fields(auto&& field) {
    field("top", top, 0, 11);
    field("bottom", bottom, 11, 11);
    field("exponent_bits", exponent_bits, 22, 2);
  }
};

/// Has a bit for each map that indirect stages read. Libraries also rewrite it, unchanged, as a
/// barrier before and after changes to texture state.
struct IndirectMaps {
  static constexpr Slot slot{Bus::bp, "indirect_maps", 0x0F};
  u32 mask{};
  constexpr void fields(auto&& field) { field("mask", mask, 0, 8); }
};

/// How a TEV stage turns an indirect sample into an offset for its own coordinate.
struct IndirectCommand {
  static constexpr Slot slot{Bus::bp, "indirect", 0x10, 16};
  u32 stage{};
  IndirectFormat format{};
  bool bias_s{};
  bool bias_t{};
  bool bias_u{};
  BumpAlpha bump_alpha{};
  IndirectMatrixSlot matrix{};
  IndirectMatrixKind kind{};
  IndirectWrap wrap_s{};
  IndirectWrap wrap_t{};
  bool unmodified_lod{};
  bool add_previous{};

  constexpr void fields(auto&& field) {
    field("stage", stage, 0, 2);
    field("format", format, 2, 2);
    field("bias_s", bias_s, 4, 1);
    field("bias_t", bias_t, 5, 1);
    field("bias_u", bias_u, 6, 1);
    field("bump_alpha", bump_alpha, 7, 2);
    field("matrix", matrix, 9, 2);
    field("kind", kind, 11, 2);
    field("wrap_s", wrap_s, 13, 3);
    field("wrap_t", wrap_t, 16, 3);
    field("unmodified_lod", unmodified_lod, 19, 1);
    field("add_previous", add_previous, 20, 1);
  }
};

/// Register j holds the right shifts of indirect stages 2j and 2j + 1.
struct IndirectScale {
  static constexpr Slot slot{Bus::bp, "indirect_scale", 0x25, 2};
  std::array<u32, 2> s{};
  std::array<u32, 2> t{};

  constexpr void fields(auto&& field) {
    field("s0", s[0], 0, 4);
    field("t0", t[0], 4, 4);
    field("s1", s[1], 8, 4);
    field("t1", t[1], 12, 4);
  }
};

struct IndirectSources {
  static constexpr Slot slot{Bus::bp, "indirect_sources", 0x27};
  std::array<u32, 4> map{};
  std::array<u32, 4> coord{};

  constexpr void fields(auto&& field) {
    field("map0", map[0], 0, 3);
    field("coord0", coord[0], 3, 3);
    field("map1", map[1], 6, 3);
    field("coord1", coord[1], 9, 3);
    field("map2", map[2], 12, 3);
    field("coord2", coord[2], 15, 3);
    field("map3", map[3], 18, 3);
    field("coord3", coord[3], 21, 3);
  }
};

// Loads into TMEM.

struct PreloadSource {
  static constexpr Slot slot{Bus::bp, "preload_source", 0x60};
  u32 line{};
  constexpr void fields(auto&& field) { field("line", line, 0, 24); }
};

/// The second of the two destinations receives the green and blue halves of RGBA8 tiles.
struct PreloadDestination {
  static constexpr Slot slot{Bus::bp, "preload_destination", 0x61, 2};
  u32 line{};
  constexpr void fields(auto&& field) { field("line", line, 0, 15); }
};

/// A write starts the preload.
struct Preload {
  static constexpr Slot slot{Bus::bp, "preload", 0x63};
  u32 tiles{};
  PreloadKind kind{};

  constexpr void fields(auto&& field) {
    field("tiles", tiles, 0, 15);
    field("kind", kind, 15, 2);
  }
};

struct PaletteSource {
  static constexpr Slot slot{Bus::bp, "palette_source", 0x64};
  u32 line{};
  constexpr void fields(auto&& field) { field("line", line, 0, 24); }
};

/// A write starts the load.
struct PaletteLoad {
  static constexpr Slot slot{Bus::bp, "palette_load", 0x65};
  static constexpr u32 position_step = 512;  ///< In bytes.
  u32 position{};                            ///< Counted in those steps from the middle of TMEM.
  u32 lines{};

  constexpr void fields(auto&& field) {
    field("position", position, 0, 10);
    field("lines", lines, 10, 11);
  }
};

/// A write makes the texture cache forget what it holds in 1 << log2_size blocks of TMEM, from
/// block `start` on.
struct TextureInvalidate {
  static constexpr Slot slot{Bus::bp, "texture_invalidate", 0x66};
  static constexpr u32 block_size = 2048;
  u32 start{};
  u32 log2_size{};

  constexpr void fields(auto&& field) {
    field("start", start, 0, 9);
    field("log2_size", log2_size, 9, 4);
  }
};

struct TextureCounter {
  static constexpr Slot slot{Bus::bp, "texture_counter", 0x67};
  u32 event0{};
  u32 event1{};

  constexpr void fields(auto&& field) {
    field("event0", event0, 0, 5);
    field("event1", event1, 5, 5);
  }
};

struct FieldMode {
  static constexpr Slot slot{Bus::bp, "field_mode", 0x68};
  bool half_height_lod{};
  constexpr void fields(auto&& field) { field("half_height_lod", half_height_lod, 0, 1); }
};

struct TmemRefresh {
  static constexpr Slot slot{Bus::bp, "tmem_refresh", 0x69};
  u32 interval{};
  bool enable{};

  constexpr void fields(auto&& field) {
    field("interval", interval, 0, 10);
    field("enable", enable, 10, 1);
  }
};

// Texture maps.

struct TextureMode {
  static constexpr Slot slot{Bus::bp, "texture_mode", 0x80, 8, 1, 0x1C};
  static constexpr int bias_steps_per_level = 32;
  Wrap wrap_s{};
  Wrap wrap_t{};
  Filter magnify{};
  MipFilter mip{};
  Filter minify{};
  LodMethod lod{};
  s32 lod_bias{};  ///< In 1/32 of a level.
  bool round{};
  bool field_predict{};
  Anisotropy anisotropy{};
  bool bias_clamp{};

  constexpr void fields(auto&& field) {
    field("wrap_s", wrap_s, 0, 2);
    field("wrap_t", wrap_t, 2, 2);
    field("magnify", magnify, 4, 1);
    field("mip", mip, 5, 2);
    field("minify", minify, 7, 1);
    field("lod", lod, 8, 1);
    field("lod_bias", lod_bias, 9, 8);
    field("round", round, 17, 1);
    field("field_predict", field_predict, 18, 1);
    field("anisotropy", anisotropy, 19, 2);
    field("bias_clamp", bias_clamp, 21, 1);
  }
};

/// The limits of the level of detail (LOD), in 1/16 of a mip level.
struct TextureLod {
  static constexpr Slot slot{Bus::bp, "texture_lod", 0x84, 8, 1, 0x1C};
  static constexpr u32 steps_per_level = 16;
  u32 min{};
  u32 max{};

  constexpr void fields(auto&& field) {
    field("min", min, 0, 8);
    field("max", max, 8, 8);
  }
};

struct TextureImage {
  static constexpr Slot slot{Bus::bp, "texture_image", 0x88, 8, 1, 0x1C};
  u32 width_minus_1{};
  u32 height_minus_1{};
  TextureFormat format{};

  constexpr void fields(auto&& field) {
    field("width_minus_1", width_minus_1, 0, 10);
    field("height_minus_1", height_minus_1, 10, 10);
    field("format", format, 20, 4);
  }
};

/// The TMEM region of even mip levels. It spans 512 << (width_code + height_code) bytes.
struct TextureEvenRegion {
  static constexpr Slot slot{Bus::bp, "texture_even_region", 0x8C, 8, 1, 0x1C};
  static constexpr u32 code_for_32k = 3;  ///< As both codes, it gives the usual region of 32 KiB.
  u32 line{};
  u32 width_code{};
  u32 height_code{};
  bool preloaded{};

  constexpr void fields(auto&& field) {
    field("line", line, 0, 15);
    field("width_code", width_code, 15, 3);
    field("height_code", height_code, 18, 3);
    field("preloaded", preloaded, 21, 1);
  }
};

struct TextureOddRegion {
  static constexpr Slot slot{Bus::bp, "texture_odd_region", 0x90, 8, 1, 0x1C};
  u32 line{};
  u32 width_code{};
  u32 height_code{};

  constexpr void fields(auto&& field) {
    field("line", line, 0, 15);
    field("width_code", width_code, 15, 3);
    field("height_code", height_code, 18, 3);
  }
};

struct TextureAddress {
  static constexpr Slot slot{Bus::bp, "texture_address", 0x94, 8, 1, 0x1C};
  u32 line{};
  constexpr void fields(auto&& field) { field("line", line, 0, 24); }
};

struct TexturePalette {
  static constexpr Slot slot{Bus::bp, "texture_palette", 0x98, 8, 1, 0x1C};
  u32 position{};
  PaletteFormat format{};

  constexpr void fields(auto&& field) {
    field("position", position, 0, 10);
    field("format", format, 10, 2);
  }
};

}  // namespace vaquita::bp
