// The registers with which a stream starts, unless it brings its own. They are enough to draw
// coloured triangles at 640x480. docs/streams.md lists them, and stored .gxs files depend on them.
#include <vaquita/gx/registers.hpp>
#include <vaquita/gx/texture_layout.hpp>

#include "gx/depth.hpp"

namespace vaquita {
namespace {

constexpr u32 startup_width = 640;
constexpr u32 startup_height = 480;
constexpr u32 xfb_address = 0x0170'0000;
// These are the rows where libogc keeps its identity matrices too.
constexpr u32 identity_row = 60;
constexpr u32 post_identity_row = 61;

void start_vertices(Registers& r) {
  constexpr ComponentType real = ComponentType::float32;
  r.set(cp::VcdLow{.position = AttributeMode::direct, .color0 = AttributeMode::direct});
  r.set(xf::InputCounts{.colors = 1});
  for (u32 vat = 0; vat < 8; ++vat) {
    r.set(cp::VatA{.position_xyz = true,
                   .position_type = real,
                   .normal_type = real,
                   .color0_alpha = true,
                   .color0_type = ColorType::rgba8,
                   .color1_alpha = true,
                   .color1_type = ColorType::rgba8,
                   .tex0_st = true,
                   .tex0_type = real,
                   .dequantize = true},
          vat);
    r.set(cp::VatB{.tex1_st = true,
                   .tex1_type = real,
                   .tex2_st = true,
                   .tex2_type = real,
                   .tex3_st = true,
                   .tex3_type = real,
                   .tex4_st = true,
                   .tex4_type = real,
                   .cache_mode = true},
          vat);
    r.set(cp::VatC{.tex5_st = true,
                   .tex5_type = real,
                   .tex6_st = true,
                   .tex6_type = real,
                   .tex7_st = true,
                   .tex7_type = real},
          vat);
  }
}

void start_transform(Registers& r) {
  const auto load_identity = [&](u32 address, u32 columns) {
    for (u32 row = 0; row < 3; ++row)
      r.load_xf(address + row * (columns + 1), std::bit_cast<u32>(1.0F));
  };
  load_identity(xf::matrices, 4);
  load_identity(xf::matrices + 4 * identity_row, 4);
  load_identity(xf::normal_matrices, 3);
  load_identity(xf::post_matrices + 4 * post_identity_row, 4);
  constexpr u32 row = identity_row;
  r.set(cp::MatrixIndexA{0, row, row, row, row});
  r.set(xf::MatrixIndexA{0, row, row, row, row});
  r.set(cp::MatrixIndexB{row, row, row, row});
  r.set(xf::MatrixIndexB{row, row, row, row});

  r.set(xf::ChannelCount{1});
  for (u32 channel = 0; channel < 2; ++channel)
    r.set(xf::MaterialColor{255, 255, 255, 255}, channel);
  for (u32 control = 0; control < 4; ++control)
    r.set(xf::ChannelControl{.material = ColorSource::vertex}, control);
  r.set(xf::PostTransform{true});
  for (u32 coord = 0; coord < 8; ++coord) {
    r.set(xf::TexGen{.source =
                         static_cast<TexGenSource>(static_cast<u32>(TexGenSource::tex0) + coord)},
          coord);
    r.set(xf::PostTexGen{post_identity_row}, coord);
  }

  constexpr std::array<float, 6> projection{1, 0, 1, 0, -1, 0};
  for (u32 term = 0; term < 6; ++term) r.set(xf::Projection{projection[term]}, term);
  r.set(xf::ProjectionMode{ProjectionKind::orthographic});
  constexpr std::array<float, 3> scale{startup_width / 2.0F, startup_height / -2.0F, max_depth};
  constexpr std::array<float, 3> offset{screen_origin + scale[0], screen_origin - scale[1],
                                        max_depth};
  for (u32 axis = 0; axis < 3; ++axis) {
    r.set(xf::ViewportScale{scale[axis]}, axis);
    r.set(xf::ViewportOffset{offset[axis]}, axis);
  }
}

void start_raster(Registers& r) {
  r.set(bp::GenMode{.channels = 1});
  // Every sample lies at its pixel's centre.
  for (u32 pixel = 0; pixel < 4; ++pixel) r.set(bp::SamplePositions{{6, 6, 6}, {6, 6, 6}}, pixel);
  r.set(bp::ScissorTopLeft{screen_origin, screen_origin});
  r.set(bp::ScissorBottomRight{screen_origin + startup_width - 1,
                               screen_origin + startup_height - 1});
  r.set(bp::ScissorOffset{screen_origin / 2, screen_origin / 2});
  r.set(bp::LinePoint{.line_width = bp::LinePoint::steps_per_pixel,
                      .point_size = bp::LinePoint::steps_per_pixel});
}

void start_shading(Registers& r) {
  constexpr u32 region_lines = 0x8000 / line_size;
  constexpr u32 code = bp::TextureEvenRegion::code_for_32k;
  for (u32 map = 0; map < 8; ++map) {
    r.set(bp::TextureEvenRegion{map * region_lines, code, code}, map);
    r.set(bp::TextureOddRegion{tmem_size / 2 / line_size + map * region_lines, code, code}, map);
  }
  for (u32 stage = 0; stage < 16; ++stage) {
    r.set(bp::TevColor{.d = ColorInput::ras, .clamp = true}, stage);
    r.set(bp::TevAlpha{.d = AlphaInput::ras, .clamp = true}, stage);
  }
  // The swap tables are RGBA, RRRA, GGGA and BBBA.
  r.set(bp::TevKonstSelect{.swap = {Component::r, Component::g}}, 0);
  r.set(bp::TevKonstSelect{.swap = {Component::b, Component::a}}, 1);
  for (u32 table = 1; table < 4; ++table) {
    const auto grey = static_cast<Component>(table - 1);
    r.set(bp::TevKonstSelect{.swap = {grey, grey}}, 2 * table);
    r.set(bp::TevKonstSelect{.swap = {grey, Component::a}}, 2 * table + 1);
  }
  r.set(bp::AlphaTest{});
}

void start_framebuffer(Registers& r) {
  r.set(bp::ZMode{.test = true, .func = Compare::less_equal, .write = true});
  r.set(bp::BlendMode{.color_write = true, .alpha_write = true});
  r.set(bp::FieldMask{true, true});
  r.set(bp::BoundingBoxX{.left = 1023});
  r.set(bp::BoundingBoxY{.top = 1023});
  r.set(bp::CopySize{startup_width - 1, startup_height - 1});
  r.set(bp::CopyDestination{xfb_address / line_size});
  r.set(bp::CopyStride{2 * startup_width / line_size});
  r.set(bp::CopyYScale{bp::CopyYScale::unscaled});
  // All 64 parts of the weight go to the row that is being copied, so nothing is filtered.
  r.set(bp::CopyFilterA{0, 0, 21, 22});
  r.set(bp::CopyFilterB{21, 0, 0});
  r.set(bp::ClearRedAlpha{.a = 255});
  r.set(bp::ClearDepth{max_depth});
}

}  // namespace

const Registers& Registers::startup() {
  static const Registers registers = [] {
    Registers r;
    start_vertices(r);
    start_transform(r);
    start_raster(r);
    start_shading(r);
    start_framebuffer(r);
    return r;
  }();
  return registers;
}

}  // namespace vaquita
