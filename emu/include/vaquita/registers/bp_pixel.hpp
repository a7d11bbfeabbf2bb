// The BP registers of the pixel engine: depth, blending, copies and synchronisation.
#pragma once

#include <vaquita/registers/declaration.hpp>
#include <vaquita/registers/enums.hpp>

namespace vaquita::bp {

struct ZMode {
  static constexpr Slot slot{Bus::bp, "z_mode", 0x40};
  bool test{};
  Compare func{};
  bool write{};  ///< Drawing writes depth only if `test` is set too.

  constexpr void fields(auto&& field) {
    field("test", test, 0, 1);
    field("func", func, 1, 3);
    field("write", write, 4, 1);
  }
};

struct BlendMode {
  static constexpr Slot slot{Bus::bp, "blend_mode", 0x41};
  bool blend{};
  bool logic{};
  bool dither{};
  bool color_write{};
  bool alpha_write{};
  BlendFactor src{};
  BlendFactor dst{};
  bool subtract{};
  LogicOp logic_op{};

  constexpr void fields(auto&& field) {
    field("blend", blend, 0, 1);
    field("logic", logic, 1, 1);
    field("dither", dither, 2, 1);
    field("color_write", color_write, 3, 1);
    field("alpha_write", alpha_write, 4, 1);
    field("src", src, 8, 3);
    field("dst", dst, 5, 3);
    field("subtract", subtract, 11, 1);
    field("logic_op", logic_op, 12, 4);
  }
};

/// When enabled, pixels are stored with this alpha in place of their own.
struct ConstantAlpha {
  static constexpr Slot slot{Bus::bp, "constant_alpha", 0x42};
  u8 alpha{};
  bool enable{};
  u32 yuv_plane{};

  constexpr void fields(auto&& field) {
    field("alpha", alpha, 0, 8);
    field("enable", enable, 8, 1);
    field("yuv_plane", yuv_plane, 9, 2);
  }
};

struct PixelControl {
  static constexpr Slot slot{Bus::bp, "pixel_control", 0x43};
  PixelFormat format{};
  DepthEncoding depth_encoding{};
  bool early_z{};

  constexpr void fields(auto&& field) {
    field("format", format, 0, 3);
    field("depth_encoding", depth_encoding, 3, 3);
    field("early_z", early_z, 6, 1);
  }
};

/// Which rows of the EFB may be written, for programs that draw one interlaced field at a time.
struct FieldMask {
  static constexpr Slot slot{Bus::bp, "field_mask", 0x44};
  bool write_odd{};
  bool write_even{};

  constexpr void fields(auto&& field) {
    field("write_odd", write_odd, 0, 1);
    field("write_even", write_even, 1, 1);
  }
};

/// Writing `signal` interrupts the CPU once earlier work is complete.
struct DrawDone {
  static constexpr Slot slot{Bus::bp, "draw_done", 0x45};
  static constexpr u32 signal = 2;
  u32 value{};
  constexpr void fields(auto&& field) { field("value", value, 0, 8); }
};

struct EfbRefresh {
  static constexpr Slot slot{Bus::bp, "efb_refresh", 0x46};
  u32 interval{};
  bool enable{};

  constexpr void fields(auto&& field) {
    field("interval", interval, 0, 9);
    field("enable", enable, 9, 1);
  }
};

/// A number that the CPU can read back, to learn how far through the stream the GPU has come.
struct Token {
  static constexpr Slot slot{Bus::bp, "token", 0x47};
  u32 value{};
  constexpr void fields(auto&& field) { field("value", value, 0, 16); }
};

/// Sets the token, and also interrupts the CPU.
struct TokenInterrupt {
  static constexpr Slot slot{Bus::bp, "token_interrupt", 0x48};
  u32 value{};
  constexpr void fields(auto&& field) { field("value", value, 0, 16); }
};

struct CopySource {
  static constexpr Slot slot{Bus::bp, "copy_source", 0x49};
  u32 x{};
  u32 y{};

  constexpr void fields(auto&& field) {
    field("x", x, 0, 10);
    field("y", y, 10, 10);
  }
};

struct CopySize {
  static constexpr Slot slot{Bus::bp, "copy_size", 0x4A};
  u32 width_minus_1{};
  u32 height_minus_1{};

  constexpr void fields(auto&& field) {
    field("width_minus_1", width_minus_1, 0, 10);
    field("height_minus_1", height_minus_1, 10, 10);
  }
};

/// In lines of 32 bytes, as is the stride.
struct CopyDestination {
  static constexpr Slot slot{Bus::bp, "copy_destination", 0x4B};
  u32 line{};
  constexpr void fields(auto&& field) { field("line", line, 0, 24); }
};

struct CopyStride {
  static constexpr Slot slot{Bus::bp, "copy_stride", 0x4D};
  u32 lines{};
  constexpr void fields(auto&& field) { field("lines", lines, 0, 10); }
};

/// Source rows per output line, in 1/256.
struct CopyYScale {
  static constexpr Slot slot{Bus::bp, "copy_y_scale", 0x4E};
  static constexpr u32 unscaled = 256;
  u32 step{};
  constexpr void fields(auto&& field) { field("step", step, 0, 9); }
};

struct ClearRedAlpha {
  static constexpr Slot slot{Bus::bp, "clear_ra", 0x4F};
  u8 r{};
  u8 a{};

  constexpr void fields(auto&& field) {
    field("r", r, 0, 8);
    field("a", a, 8, 8);
  }
};

struct ClearBlueGreen {
  static constexpr Slot slot{Bus::bp, "clear_bg", 0x50};
  u8 b{};
  u8 g{};

  constexpr void fields(auto&& field) {
    field("b", b, 0, 8);
    field("g", g, 8, 8);
  }
};

struct ClearDepth {
  static constexpr Slot slot{Bus::bp, "clear_depth", 0x51};
  u32 value{};
  constexpr void fields(auto&& field) { field("value", value, 0, 24); }
};

/// A write starts a copy.
struct Copy {
  static constexpr Slot slot{Bus::bp, "copy", 0x52};
  bool clamp_top{};
  bool clamp_bottom{};
  u32 format_high{};
  u32 format_low{};
  Gamma gamma{};
  bool halve{};
  bool y_scale{};
  bool clear{};
  CopyLines lines{};
  bool to_xfb{};
  bool intensity{};  ///< Applies only together with `convert`.
  bool convert{};

  constexpr void fields(auto&& field) {
    field("clamp_top", clamp_top, 0, 1);
    field("clamp_bottom", clamp_bottom, 1, 1);
    field("format_high", format_high, 3, 1);
    field("format_low", format_low, 4, 3);
    field("gamma", gamma, 7, 2);
    field("halve", halve, 9, 1);
    field("y_scale", y_scale, 10, 1);
    field("clear", clear, 11, 1);
    field("lines", lines, 12, 2);
    field("to_xfb", to_xfb, 14, 1);
    field("intensity", intensity, 15, 1);
    field("convert", convert, 16, 1);
  }
  constexpr CopyFormat format() const {
    return static_cast<CopyFormat>(format_high << 3 | format_low);
  }
  constexpr void set_format(CopyFormat format) {
    format_high = static_cast<u32>(format) >> 3;
    format_low = static_cast<u32>(format) & 7;
  }
};

/// The vertical filter's weights, in 1/64: two for the row above, three for this, two below.
struct CopyFilterA {
  static constexpr Slot slot{Bus::bp, "copy_filter_a", 0x53};
  u32 w0{};
  u32 w1{};
  u32 w2{};
  u32 w3{};

  constexpr void fields(auto&& field) {
    field("w0", w0, 0, 6);
    field("w1", w1, 6, 6);
    field("w2", w2, 12, 6);
    field("w3", w3, 18, 6);
  }
};

struct CopyFilterB {
  static constexpr Slot slot{Bus::bp, "copy_filter_b", 0x54};
  u32 w4{};
  u32 w5{};
  u32 w6{};

  constexpr void fields(auto&& field) {
    field("w4", w4, 0, 6);
    field("w5", w5, 6, 6);
    field("w6", w6, 12, 6);
  }
};

struct BoundingBoxX {
  static constexpr Slot slot{Bus::bp, "bounding_box_x", 0x55};
  u32 left{};
  u32 right{};

  constexpr void fields(auto&& field) {
    field("left", left, 0, 10);
    field("right", right, 10, 10);
  }
};

struct BoundingBoxY {
  static constexpr Slot slot{Bus::bp, "bounding_box_y", 0x56};
  u32 top{};
  u32 bottom{};

  constexpr void fields(auto&& field) {
    field("top", top, 0, 10);
    field("bottom", bottom, 10, 10);
  }
};

/// Holds two control bits for each of the six pixel counters.
struct PixelCounters {
  static constexpr Slot slot{Bus::bp, "pixel_counters", 0x57};
  static constexpr u32 restart_all = 0xAAA;
  u32 controls{};
  constexpr void fields(auto&& field) { field("controls", controls, 0, 12); }
};

struct RevisionFixes {
  static constexpr Slot slot{Bus::bp, "revision_fixes", 0x58};
  u32 enables{};
  constexpr void fields(auto&& field) { field("enables", enables, 0, 4); }
};

/// The bits that the next BP write may change.
struct WriteMask {
  static constexpr Slot slot{Bus::bp, "write_mask", 0xFE};
  u32 bits{};
  constexpr void fields(auto&& field) { field("bits", bits, 0, 24); }
};

}  // namespace vaquita::bp
