// The transform unit's registers. Its matrix and light memory is in xf_memory.hpp.
#pragma once

#include <vaquita/registers/declaration.hpp>
#include <vaquita/registers/enums.hpp>

namespace vaquita::xf {

struct ErrorBits {
  static constexpr Slot slot{Bus::xf, "error_bits", 0x1000};
  u32 value{};
  constexpr void fields(auto&& field) { field("value", value, 0, 32); }
};

struct ClipDisable {
  static constexpr Slot slot{Bus::xf, "clip_disable", 0x1005};
  bool cutting{};
  bool rejection{};
  bool acceleration{};

  constexpr void fields(auto&& field) {
    field("cutting", cutting, 0, 1);
    field("rejection", rejection, 1, 1);
    field("acceleration", acceleration, 2, 1);
  }
};

struct PerfSelect {
  static constexpr Slot slot{Bus::xf, "xf_perf_select", 0x1006};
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

struct ClocksPerVertex {
  static constexpr Slot slot{Bus::xf, "clocks_per_vertex", 0x1007};
  u32 clocks{};
  constexpr void fields(auto&& field) { field("clocks", clocks, 0, 7); }
};

/// What XF expects of each vertex. A console hangs if the CP sends something else.
struct InputCounts {
  static constexpr Slot slot{Bus::xf, "input_counts", 0x1008};
  u32 colors{};
  u32 normals{};  ///< 0 none, 1 one, 2 three.
  u32 tex_coords{};

  constexpr void fields(auto&& field) {
    field("colors", colors, 0, 2);
    field("normals", normals, 2, 2);
    field("tex_coords", tex_coords, 4, 4);
  }
};

struct ChannelCount {
  static constexpr Slot slot{Bus::xf, "channel_count", 0x1009};
  u32 count{};
  constexpr void fields(auto&& field) { field("count", count, 0, 2); }
};

struct AmbientColor {
  static constexpr Slot slot{Bus::xf, "ambient_color", 0x100A, 2};
  u8 r{};
  u8 g{};
  u8 b{};
  u8 a{};

  constexpr void fields(auto&& field) {
    field("r", r, 24, 8);
    field("g", g, 16, 8);
    field("b", b, 8, 8);
    field("a", a, 0, 8);
  }
};

struct MaterialColor {
  static constexpr Slot slot{Bus::xf, "material_color", 0x100C, 2};
  u8 r{};
  u8 g{};
  u8 b{};
  u8 a{};

  constexpr void fields(auto&& field) {
    field("r", r, 24, 8);
    field("g", g, 16, 8);
    field("b", b, 8, 8);
    field("a", a, 0, 8);
  }
};

/// Registers 0 and 1 control the RGB of the two channels; 2 and 3 control their alpha.
struct ChannelControl {
  static constexpr Slot slot{Bus::xf, "channel_control", 0x100E, 4};
  ColorSource material{};
  bool lighting{};
  u32 lights0to3{};
  ColorSource ambient{};
  DiffuseFunction diffuse{};
  bool attenuate{};
  AttenuationKind attenuation{};
  u32 lights4to7{};

  constexpr void fields(auto&& field) {
    field("material", material, 0, 1);
    field("lighting", lighting, 1, 1);
    field("lights0to3", lights0to3, 2, 4);
    field("ambient", ambient, 6, 1);
    field("diffuse", diffuse, 7, 2);
    field("attenuate", attenuate, 9, 1);
    field("attenuation", attenuation, 10, 1);
    field("lights4to7", lights4to7, 11, 4);
  }
  constexpr u32 lights() const { return lights0to3 | lights4to7 << 4; }
};

struct PostTransform {
  static constexpr Slot slot{Bus::xf, "post_transform", 0x1012};
  bool enable{};
  constexpr void fields(auto&& field) { field("enable", enable, 0, 1); }
};

struct MatrixIndexA {
  static constexpr Slot slot{Bus::xf, "matrix_index_a", 0x1018};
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
  static constexpr Slot slot{Bus::xf, "matrix_index_b", 0x1019};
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

/// For x, y and z: screen = clip / w * scale + offset.
struct ViewportScale {
  static constexpr Slot slot{Bus::xf, "viewport_scale", 0x101A, 3};
  float value{};
  constexpr void fields(auto&& field) { field("value", value, 0, 32); }
};

struct ViewportOffset {
  static constexpr Slot slot{Bus::xf, "viewport_offset", 0x101D, 3};
  float value{};
  constexpr void fields(auto&& field) { field("value", value, 0, 32); }
};

/// p0 to p5, the entries of the projection matrix that can be other than zero.
struct Projection {
  static constexpr Slot slot{Bus::xf, "projection", 0x1020, 6};
  float value{};
  constexpr void fields(auto&& field) { field("value", value, 0, 32); }
};

struct ProjectionMode {
  static constexpr Slot slot{Bus::xf, "projection_mode", 0x1026};
  ProjectionKind kind{};
  constexpr void fields(auto&& field) { field("kind", kind, 0, 1); }
};

struct TexGenCount {
  static constexpr Slot slot{Bus::xf, "texgen_count", 0x103F};
  u32 count{};
  constexpr void fields(auto&& field) { field("count", count, 0, 4); }
};

/// Says how the transform unit generates one texture coordinate.
struct TexGen {
  static constexpr Slot slot{Bus::xf, "texgen", 0x1040, 8};
  TexGenOutput output{};
  TexGenInput input{};
  TexGenType type{};
  TexGenSource source{};
  u32 emboss_source{};
  u32 emboss_light{};

  constexpr void fields(auto&& field) {
    field("output", output, 1, 1);
    field("input", input, 2, 1);
    field("type", type, 4, 3);
    field("source", source, 7, 5);
    field("emboss_source", emboss_source, 12, 3);
    field("emboss_light", emboss_light, 15, 3);
  }
};

/// Chooses the second matrix that a generated coordinate goes through, if PostTransform is on.
struct PostTexGen {
  static constexpr Slot slot{Bus::xf, "post_texgen", 0x1050, 8};
  u32 row{};
  bool normalize{};

  constexpr void fields(auto&& field) {
    field("row", row, 0, 6);
    field("normalize", normalize, 8, 1);
  }
};

}  // namespace vaquita::xf
