// The command processor's registers: what a vertex looks like, and where its arrays are.
#pragma once

#include <array>
#include <vaquita/registers/declaration.hpp>
#include <vaquita/registers/enums.hpp>

namespace vaquita::cp {

/// A write resets the vertex cache's statistics.
struct StatisticsReset {
  static constexpr Slot slot{Bus::cp, "statistics_reset", 0x00};
  u32 value{};
  constexpr void fields(auto&& field) { field("value", value, 0, 32); }
};

struct StatisticsEnable {
  static constexpr Slot slot{Bus::cp, "statistics_enable", 0x10};
  u32 value{};
  constexpr void fields(auto&& field) { field("value", value, 0, 32); }
};

struct PerfSelect {
  static constexpr Slot slot{Bus::cp, "cp_perf_select", 0x20};
  u32 attribute{};  ///< Whose cache accesses are counted; 15 is all.
  u32 event{};

  constexpr void fields(auto&& field) {
    field("attribute", attribute, 0, 4);
    field("event", event, 4, 4);
  }
};

/// The matrix rows of vertices that carry no index. The pipeline reads the copy in XF.
struct MatrixIndexA {
  static constexpr Slot slot{Bus::cp, "cp_matrix_index_a", 0x30};
  u32 position{};
  u32 tex0{};
  u32 tex1{};
  u32 tex2{};
  u32 tex3{};

  constexpr void fields(auto&& field) {
    field("position", position, 0, 6);
    field("tex0", tex0, 6, 6);
    field("tex1", tex1, 12, 6);
    field("tex2", tex2, 18, 6);
    field("tex3", tex3, 24, 6);
  }
};

struct MatrixIndexB {
  static constexpr Slot slot{Bus::cp, "cp_matrix_index_b", 0x40};
  u32 tex4{};
  u32 tex5{};
  u32 tex6{};
  u32 tex7{};

  constexpr void fields(auto&& field) {
    field("tex4", tex4, 0, 6);
    field("tex5", tex5, 6, 6);
    field("tex6", tex6, 12, 6);
    field("tex7", tex7, 18, 6);
  }
};

/// The vertex descriptor (VCD) says which attributes a vertex has, and whether it holds each one's
/// data or an index into an array.
struct VcdLow {
  static constexpr Slot slot{Bus::cp, "vcd_low", 0x50};
  bool position_matrix{};
  u32 tex_matrices{};  ///< Bit k: the vertex carries a matrix index for coordinate k.
  AttributeMode position{};
  AttributeMode normal{};
  AttributeMode color0{};
  AttributeMode color1{};

  constexpr void fields(auto&& field) {
    field("position_matrix", position_matrix, 0, 1);
    field("tex_matrices", tex_matrices, 1, 8);
    field("position", position, 9, 2);
    field("normal", normal, 11, 2);
    field("color0", color0, 13, 2);
    field("color1", color1, 15, 2);
  }
};

struct VcdHigh {
  static constexpr Slot slot{Bus::cp, "vcd_high", 0x60};
  std::array<AttributeMode, 8> tex{};

  constexpr void fields(auto&& field) {
    field("tex0", tex[0], 0, 2);
    field("tex1", tex[1], 2, 2);
    field("tex2", tex[2], 4, 2);
    field("tex3", tex[3], 6, 2);
    field("tex4", tex[4], 8, 2);
    field("tex5", tex[5], 10, 2);
    field("tex6", tex[6], 12, 2);
    field("tex7", tex[7], 14, 2);
  }
};

/// The vertex attribute table (VAT) holds eight formats, each in three registers. A format gives
/// each attribute's type and its `shift`, which is the number of fraction bits in an integer.
struct VatA {
  static constexpr Slot slot{Bus::cp, "vat_a", 0x70, 8};
  bool position_xyz{};
  ComponentType position_type{};
  u32 position_shift{};
  bool three_normals{};
  ComponentType normal_type{};
  bool color0_alpha{};
  ColorType color0_type{};
  bool color1_alpha{};
  ColorType color1_type{};
  bool tex0_st{};
  ComponentType tex0_type{};
  u32 tex0_shift{};
  bool dequantize{};  ///< If this is off, the shifts are not applied.
  bool three_normal_indices{};

  constexpr void fields(auto&& field) {
    field("position_xyz", position_xyz, 0, 1);
    field("position_type", position_type, 1, 3);
    field("position_shift", position_shift, 4, 5);
    field("three_normals", three_normals, 9, 1);
    field("normal_type", normal_type, 10, 3);
    field("color0_alpha", color0_alpha, 13, 1);
    field("color0_type", color0_type, 14, 3);
    field("color1_alpha", color1_alpha, 17, 1);
    field("color1_type", color1_type, 18, 3);
    field("tex0_st", tex0_st, 21, 1);
    field("tex0_type", tex0_type, 22, 3);
    field("tex0_shift", tex0_shift, 25, 5);
    field("dequantize", dequantize, 30, 1);
    field("three_normal_indices", three_normal_indices, 31, 1);
  }
};

struct VatB {
  static constexpr Slot slot{Bus::cp, "vat_b", 0x80, 8};
  bool tex1_st{};
  ComponentType tex1_type{};
  u32 tex1_shift{};
  bool tex2_st{};
  ComponentType tex2_type{};
  u32 tex2_shift{};
  bool tex3_st{};
  ComponentType tex3_type{};
  u32 tex3_shift{};
  bool tex4_st{};
  ComponentType tex4_type{};
  bool cache_mode{};

  constexpr void fields(auto&& field) {
    field("tex1_st", tex1_st, 0, 1);
    field("tex1_type", tex1_type, 1, 3);
    field("tex1_shift", tex1_shift, 4, 5);
    field("tex2_st", tex2_st, 9, 1);
    field("tex2_type", tex2_type, 10, 3);
    field("tex2_shift", tex2_shift, 13, 5);
    field("tex3_st", tex3_st, 18, 1);
    field("tex3_type", tex3_type, 19, 3);
    field("tex3_shift", tex3_shift, 22, 5);
    field("tex4_st", tex4_st, 27, 1);
    field("tex4_type", tex4_type, 28, 3);
    field("cache_mode", cache_mode, 31, 1);
  }
};

struct VatC {
  static constexpr Slot slot{Bus::cp, "vat_c", 0x90, 8};
  u32 tex4_shift{};
  bool tex5_st{};
  ComponentType tex5_type{};
  u32 tex5_shift{};
  bool tex6_st{};
  ComponentType tex6_type{};
  u32 tex6_shift{};
  bool tex7_st{};
  ComponentType tex7_type{};
  u32 tex7_shift{};

  constexpr void fields(auto&& field) {
    field("tex4_shift", tex4_shift, 0, 5);
    field("tex5_st", tex5_st, 5, 1);
    field("tex5_type", tex5_type, 6, 3);
    field("tex5_shift", tex5_shift, 9, 5);
    field("tex6_st", tex6_st, 14, 1);
    field("tex6_type", tex6_type, 15, 3);
    field("tex6_shift", tex6_shift, 18, 5);
    field("tex7_st", tex7_st, 23, 1);
    field("tex7_type", tex7_type, 24, 3);
    field("tex7_shift", tex7_shift, 27, 5);
  }
};

/// Arrays: 0 position, 1 normal, 2-3 colours, 4-11 texture coordinates, 12-15 indexed XF loads.
struct ArrayBase {
  static constexpr Slot slot{Bus::cp, "array_base", 0xA0, 16};
  u32 address{};
  constexpr void fields(auto&& field) { field("address", address, 0, 32); }
};

struct ArrayStride {
  static constexpr Slot slot{Bus::cp, "array_stride", 0xB0, 16};
  u32 bytes{};
  constexpr void fields(auto&& field) { field("bytes", bytes, 0, 8); }
};

}  // namespace vaquita::cp
