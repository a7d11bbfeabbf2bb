// The BP registers of set-up and the rasteriser.
#pragma once

#include <array>
#include <vaquita/registers/declaration.hpp>
#include <vaquita/registers/enums.hpp>

namespace vaquita::bp {

/// The general mode: how many of each kind of unit a draw uses, and how triangles are culled.
struct GenMode {
  static constexpr Slot slot{Bus::bp, "gen_mode", 0x00};
  u32 tex_coords{};
  u32 channels{};
  bool flat{};
  bool multisample{};
  u32 last_stage{};
  Cull cull{};
  u32 indirect_stages{};
  bool z_freeze{};

  constexpr void fields(auto&& field) {
    field("tex_coords", tex_coords, 0, 4);
    field("channels", channels, 4, 3);
    field("flat", flat, 8, 1);
    field("multisample", multisample, 9, 1);
    field("last_stage", last_stage, 10, 4);
    field("cull", cull, 14, 2);
    field("indirect_stages", indirect_stages, 16, 3);
    field("z_freeze", z_freeze, 19, 1);
  }
};

/// The three samples of one pixel of a 2x2 quad, in twelfths of a pixel.
struct SamplePositions {
  static constexpr Slot slot{Bus::bp, "sample_positions", 0x01, 4};
  std::array<u32, 3> x{};
  std::array<u32, 3> y{};

  constexpr void fields(auto&& field) {
    field("x0", x[0], 0, 4);
    field("y0", y[0], 4, 4);
    field("x1", x[1], 8, 4);
    field("y1", y[1], 12, 4);
    field("x2", x[2], 16, 4);
    field("y2", y[2], 20, 4);
  }
};

/// In screen coordinates, which by convention are EFB coordinates plus 342.
struct ScissorTopLeft {
  static constexpr Slot slot{Bus::bp, "scissor_top_left", 0x20};
  u32 x{};
  u32 y{};

  constexpr void fields(auto&& field) {
    field("x", x, 12, 11);
    field("y", y, 0, 11);
  }
};

/// Inclusive.
struct ScissorBottomRight {
  static constexpr Slot slot{Bus::bp, "scissor_bottom_right", 0x21};
  u32 x{};
  u32 y{};

  constexpr void fields(auto&& field) {
    field("x", x, 12, 11);
    field("y", y, 0, 11);
  }
};

struct LinePoint {
  static constexpr Slot slot{Bus::bp, "line_point", 0x22};
  static constexpr u32 steps_per_pixel = 6;
  u32 line_width{};  ///< In sixths of a pixel, as is the point size.
  u32 point_size{};
  /// How far a texture coordinate grows across a line: 0, 1/16, 1/8, 1/4, 1/2 or 1 for codes 0
  /// to 5.
  u32 line_offset{};
  u32 point_offset{};
  bool half_height{};

  constexpr void fields(auto&& field) {
    field("line_width", line_width, 0, 8);
    field("point_size", point_size, 8, 8);
    field("line_offset", line_offset, 16, 3);
    field("point_offset", point_offset, 19, 3);
    field("half_height", half_height, 22, 1);
  }
};

/// Chooses which triangles the performance counters count.
struct TriangleCounter {
  static constexpr Slot slot{Bus::bp, "triangle_counter", 0x23};
  u32 event0{};
  u32 event1{};
  u32 tex_coords{};   ///< 9 is any.
  u32 colors{};       ///< 3 is any.
  u32 cull_result{};  ///< 0 rejected, 1 passed, 2 either.
  u32 scissor_result{};
  u32 enables{};

  constexpr void fields(auto&& field) {
    field("event0", event0, 0, 3);
    field("event1", event1, 3, 3);
    field("tex_coords", tex_coords, 6, 4);
    field("colors", colors, 10, 2);
    field("cull_result", cull_result, 12, 2);
    field("scissor_result", scissor_result, 14, 2);
    field("enables", enables, 16, 8);
  }
};

/// Chooses which of the rasteriser's events the performance counters count.
struct QuadCounter {
  static constexpr Slot slot{Bus::bp, "quad_counter", 0x24};
  u32 event0{};
  u32 event1{};
  u32 event2{};
  u32 event3{};

  constexpr void fields(auto&& field) {
    field("event0", event0, 0, 5);
    field("event1", event1, 5, 5);
    field("event2", event2, 10, 5);
    field("event3", event3, 15, 5);
  }
};

/// The texels that a coordinate's range of 0 to 1 spans.
struct CoordScaleS {
  static constexpr Slot slot{Bus::bp, "coord_scale_s", 0x30, 8, 2};
  u32 size_minus_1{};
  bool range_bias{};
  bool cylindrical{};
  bool line_offset{};
  bool point_offset{};

  constexpr void fields(auto&& field) {
    field("size_minus_1", size_minus_1, 0, 16);
    field("range_bias", range_bias, 16, 1);
    field("cylindrical", cylindrical, 17, 1);
    field("line_offset", line_offset, 18, 1);
    field("point_offset", point_offset, 19, 1);
  }
};

struct CoordScaleT {
  static constexpr Slot slot{Bus::bp, "coord_scale_t", 0x31, 8, 2};
  u32 size_minus_1{};
  bool range_bias{};
  bool cylindrical{};

  constexpr void fields(auto&& field) {
    field("size_minus_1", size_minus_1, 0, 16);
    field("range_bias", range_bias, 16, 1);
    field("cylindrical", cylindrical, 17, 1);
  }
};

/// Half of what is subtracted from screen coordinates to reach the EFB; 171 undoes the 342.
struct ScissorOffset {
  static constexpr Slot slot{Bus::bp, "scissor_offset", 0x59};
  u32 half_x{};
  u32 half_y{};

  constexpr void fields(auto&& field) {
    field("half_x", half_x, 0, 9);
    field("half_y", half_y, 10, 9);
  }
};

}  // namespace vaquita::bp
