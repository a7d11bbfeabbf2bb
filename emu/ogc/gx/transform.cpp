// Matrices, the viewport, coordinate generation and the rasteriser.
#include "gx/depth.hpp"
#include "ogc/gx/context.hpp"

namespace vaquita::ogc {
namespace {

constexpr u32 array_of(u32 attribute) { return attribute - GX_VA_POS; }

u32 tex_matrix_address(u32 row) {
  return row < GX_DTTMTX0 ? xf::matrices + 4 * row : xf::post_matrices + 4 * (row - GX_DTTMTX0);
}

u32 tex_matrix_words(u8 type) { return type == GX_MTX2x4 ? 8 : 12; }

/// Loads the top left `rows` by `columns` of a matrix.
template <std::size_t Width>
void load_matrix(u32 address, const f32 (*matrix)[Width], u32 rows, u32 columns) {
  std::array<f32, 12> words{};
  for (u32 row = 0; row < rows; ++row) std::copy_n(matrix[row], columns, &words[row * columns]);
  gx().fifo().load_xf(address, std::span<const f32>(words).first(rows * columns));
}

/// Place 0 is the position's, and 1 to 8 are the texture coordinates'. CP and XF each keep a copy.
void select_matrix(u32 place, u32 row) {
  auto a = gx().get<xf::MatrixIndexA>();
  auto b = gx().get<xf::MatrixIndexB>();
  const std::array rows{&a.position, &a.tex0, &a.tex1, &a.tex2, &a.tex3,
                        &b.tex4,     &b.tex5, &b.tex6, &b.tex7};
  *rows[place] = row;
  if (place <= 4) {
    gx().set_later(unpack<cp::MatrixIndexA>(pack(a)));
    gx().set_later(a);
  } else {
    gx().set_later(unpack<cp::MatrixIndexB>(pack(b)));
    gx().set_later(b);
  }
}

xf::TexGen texgen_of(u32 type, u32 source) {
  if (type == GX_TG_SRTG) {
    return {.type = source == GX_TG_COLOR1 ? TexGenType::color1 : TexGenType::color0,
            .source = TexGenSource::colors};
  }
  if (type >= GX_TG_BUMP0) {
    return {.type = TexGenType::emboss,
            .source = TexGenSource::tex0,
            .emboss_source = source - GX_TG_TEXCOORD0,
            .emboss_light = type - GX_TG_BUMP0};
  }
  // The hardware's list of sources has the colours after the normal, and libogc's has not.
  const u32 row = source > GX_TG_TEX7 ? GX_TG_TEX0 + 1 : source > GX_TG_NRM ? source + 1 : source;
  return {.output = type == GX_TG_MTX3x4 ? TexGenOutput::stq : TexGenOutput::st,
          .input = source < GX_TG_TEX0 ? TexGenInput::abc1 : TexGenInput::ab11,
          .source = as<TexGenSource>(row)};
}

}  // namespace

extern "C" {

void GX_LoadPosMtxImm(const Mtx matrix, u32 row) {
  load_matrix(xf::matrices + 4 * row, matrix, 3, 4);
}

void GX_LoadNrmMtxImm(const Mtx matrix, u32 row) {
  load_matrix(xf::normal_matrices + 3 * row, matrix, 3, 3);
}

void GX_LoadNrmMtxImm3x3(const Mtx33 matrix, u32 row) {
  load_matrix(xf::normal_matrices + 3 * row, matrix, 3, 3);
}

void GX_LoadTexMtxImm(const Mtx matrix, u32 row, u8 type) {
  load_matrix(tex_matrix_address(row), matrix, tex_matrix_words(type) / 4, 4);
}

void GX_LoadPosMtxIdx(u16 index, u32 row) {
  gx().load_indexed({array_of(GX_POSMTXARRAY), index, xf::matrices + 4 * row, 12});
}

void GX_LoadNrmMtxIdx3x3(u16 index, u32 row) {
  gx().load_indexed({array_of(GX_NRMMTXARRAY), index, xf::normal_matrices + 3 * row, 9});
}

void GX_LoadTexMtxIdx(u16 index, u32 row, u8 type) {
  gx().load_indexed(
      {array_of(GX_TEXMTXARRAY), index, tex_matrix_address(row), tex_matrix_words(type)});
}

void GX_SetCurrentMtx(u32 row) { select_matrix(0, row); }

void GX_LoadProjectionMtx(const Mtx44 matrix, u8 type) {
  // An orthographic projection moves x and y by a constant, and a perspective one in proportion to
  // z.
  const int offset_column = type == GX_ORTHOGRAPHIC ? 3 : 2;
  const std::array words{matrix[0][0],
                         matrix[0][offset_column],
                         matrix[1][1],
                         matrix[1][offset_column],
                         matrix[2][2],
                         matrix[2][3],
                         std::bit_cast<f32>(pack(xf::ProjectionMode{as<ProjectionKind>(type)}))};
  gx().fifo().load_xf(xf::Projection::slot.base, words);
}

void GX_SetViewport(f32 left, f32 top, f32 width, f32 height, f32 near_z, f32 far_z) {
  constexpr f32 depths = max_depth;
  constexpr f32 origin = screen_origin;
  const std::array words{width / 2,
                         -height / 2,
                         depths * far_z - depths * near_z,
                         left + width / 2 + origin,
                         top + height / 2 + origin,
                         depths * far_z};
  gx().fifo().load_xf(xf::ViewportScale::slot.base, words);
}

void GX_SetViewportJitter(f32 left, f32 top, f32 width, f32 height, f32 near_z, f32 far_z,
                          u32 field) {
  GX_SetViewport(left, field == 0 ? top - 0.5F : top, width, height, near_z, far_z);
}

void GX_SetClipMode(u8 mode) { gx().set(xf::ClipDisable{.cutting = mode == GX_CLIP_DISABLE}); }

void GX_SetNumTexGens(u32 count) {
  gx().set_later(xf::TexGenCount{count});
  gx().edit_later<bp::GenMode>([&](auto& mode) { mode.tex_coords = count; });
}

void GX_SetTexCoordGen(u16 coord, u32 type, u32 source, u32 matrix) {
  GX_SetTexCoordGen2(coord, type, source, matrix, GX_FALSE, GX_DTTIDENTITY);
}

void GX_SetTexCoordGen2(u16 coord, u32 type, u32 source, u32 matrix, u32 normalize,
                        u32 post_matrix) {
  if (coord >= GX_MAXCOORD) return;
  gx().set_later(texgen_of(type, source), coord);
  gx().set_later(xf::PostTexGen{post_matrix - GX_DTTMTX0, normalize != 0}, coord);
  select_matrix(1 + coord, matrix);
}

void GX_SetTexCoordScaleManually(u8 coord, u8 enable, u16 scale_s, u16 scale_t) {
  Context& context = gx();
  context.shadow.manual_scales =
      with_bit(context.shadow.manual_scales, coord % GX_MAXCOORD, enable);
  context.rescale_later();
  if (!enable) return;
  context.edit<bp::CoordScaleS>([&](auto& s) { s.size_minus_1 = scale_s - 1; }, coord);
  context.edit<bp::CoordScaleT>([&](auto& t) { t.size_minus_1 = scale_t - 1; }, coord);
}

void GX_SetTexCoordBias(u8 coord, u8 enable_s, u8 enable_t) {
  gx().edit<bp::CoordScaleS>([&](auto& s) { s.range_bias = enable_s; }, coord);
  gx().edit<bp::CoordScaleT>([&](auto& t) { t.range_bias = enable_t; }, coord);
}

void GX_SetTexCoordCylWrap(u8 coord, u8 enable_s, u8 enable_t) {
  gx().edit<bp::CoordScaleS>([&](auto& s) { s.cylindrical = enable_s; }, coord);
  gx().edit<bp::CoordScaleT>([&](auto& t) { t.cylindrical = enable_t; }, coord);
}

void GX_EnableTexOffsets(u8 coord, u8 lines, u8 points) {
  gx().edit<bp::CoordScaleS>(
      [&](auto& s) {
        s.line_offset = lines;
        s.point_offset = points;
      },
      coord);
}

void GX_SetLineWidth(u8 sixths, u8 tex_offset) {
  gx().edit<bp::LinePoint>([&](auto& sizes) {
    sizes.line_width = sixths;
    sizes.line_offset = tex_offset;
  });
}

void GX_SetPointSize(u8 sixths, u8 tex_offset) {
  gx().edit<bp::LinePoint>([&](auto& sizes) {
    sizes.point_size = sixths;
    sizes.point_offset = tex_offset;
  });
}

void GX_SetCullMode(u8 faces) {
  constexpr std::array culls{Cull::none, Cull::front, Cull::back, Cull::all};
  gx().edit_later<bp::GenMode>([&](auto& mode) { mode.cull = culls[faces % culls.size()]; });
}

/// The mask leaves the rest of the register as it is, even when a display list replays this.
void GX_SetCoPlanar(u8 enable) {
  gx().fifo().set(bp::WriteMask{pack(bp::GenMode{.z_freeze = true})});
  gx().edit<bp::GenMode>([&](auto& mode) { mode.z_freeze = enable; });
}

void GX_SetScissor(u32 left, u32 top, u32 width, u32 height) {
  gx().set(bp::ScissorTopLeft{screen_origin + left, screen_origin + top});
  gx().set(
      bp::ScissorBottomRight{screen_origin + left + width - 1, screen_origin + top + height - 1});
}

void GX_SetScissorBoxOffset(s32 x, s32 y) {
  gx().set(bp::ScissorOffset{as<u32>(screen_origin + x) / 2, as<u32>(screen_origin + y) / 2});
}

}  // extern "C"
}  // namespace vaquita::ogc
