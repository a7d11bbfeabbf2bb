// Matrices, the viewport, coordinate generation and the rasteriser.
#include "gx/depth.hpp"
#include "ogc/gx/context.hpp"

namespace vaquita::ogc {
namespace {

constexpr u32 array_of(u32 attribute) { return attribute - GX_VA_POS; }

constexpr Bug wrap_never_sent{
    "libogc holds GX_SetTexCoordCylWrap back until it next scales the coordinate, and a draw comes "
    "first",
    "call it before GX_LoadTexObj"};

/// libogc keeps eight bits of a row's number.
u32 position_matrix_address(u32 row) {
  return xf::matrices + 4 * at_most<u8>(row, GX_IDENTITY + 1, "the matrix's row");
}

u32 normal_matrix_address(u32 row) {
  return xf::normal_matrices | as<u16>(3 * at_most(row, GX_PNMTX9 + 2, "the normal matrix's row"));
}

u32 tex_matrix_address(u32 row) {
  if (row < GX_DTTMTX0) return xf::matrices + 4 * row;
  return xf::post_matrices +
         4 * as<u8>(at_most(row, GX_DTTIDENTITY, "the matrix's row") - GX_DTTMTX0);
}

u32 tex_matrix_words(u8 type) {
  return at_most(type, GX_MTX2x4, "the matrix's type") == GX_MTX2x4 ? 8 : 12;
}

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
  *rows[place] = at_most(row, GX_DTTMTX0 - 1, "the matrix's row");
  gx().set_later(unpack<cp::MatrixIndexA>(pack(a)));
  gx().set_later(a);
  gx().set_later(unpack<cp::MatrixIndexB>(pack(b)));
  gx().set_later(b);
}

TexGenSource source_row(u32 source) {
  if (source == GX_TG_COLOR0 || source == GX_TG_COLOR1) return TexGenSource::colors;
  if (source > GX_TG_TEX7) return TexGenSource::tex0;
  // The hardware's list of sources has the colours after the normal, and libogc's has not.
  return as<TexGenSource>(source > GX_TG_NRM ? source + 1 : source);
}

xf::TexGen texgen_of(u32 type, u32 source) {
  if (at_most(type, GX_TG_SRTG, "the texgen's type") > GX_TG_SRTG) return {};
  xf::TexGen texgen{.input = source < GX_TG_TEX0 ? TexGenInput::abc1 : TexGenInput::ab11,
                    .source = source_row(source)};
  if (type == GX_TG_SRTG) {
    check_range(source, GX_TG_COLOR0, GX_TG_COLOR1, "the source of GX_TG_SRTG");
    if (source == GX_TG_COLOR0) texgen.type = TexGenType::color0;
    if (source == GX_TG_COLOR1) texgen.type = TexGenType::color1;
    texgen.source = TexGenSource::colors;
  } else if (type >= GX_TG_BUMP0) {
    check_range(source, GX_TG_TEXCOORD0, GX_TG_TEXCOORD6, "the source of a bump texgen");
    texgen.type = TexGenType::emboss;
    texgen.emboss_source = source - GX_TG_TEXCOORD0;
    texgen.emboss_light = type - GX_TG_BUMP0;
  } else {
    // GX_TG_TEXCOORD0 is a common slip for GX_TG_TEX0, and acts as that.
    if (source != GX_TG_TEXCOORD0) at_most(source, GX_TG_TEX7, "the source of a matrix texgen");
    texgen.output = type == GX_TG_MTX3x4 ? TexGenOutput::stq : TexGenOutput::st;
  }
  return texgen;
}

/// libogc notes manual scaling under the whole number, and so apart from the coordinate that a
/// number above 7 wraps round to.
constexpr u32 manual_bits = 32;

u32 coordinate_number(u8 coord) { return one_of(coord, GX_MAXCOORD, "the texture coordinate"); }

/// libogc sends such a change at once only if the program scales the coordinate itself.
void edit_coordinate(u8 coord, auto&& change_s, auto&& change_t) {
  Context& context = gx();
  const u32 number = coordinate_number(coord);
  context.edit_shadow<bp::CoordScaleS>(change_s, number);
  context.edit_shadow<bp::CoordScaleT>(change_t, number);
  if (coord >= manual_bits || (context.shadow.manual_scales >> coord & 1) == 0) return;
  context.set(context.get<bp::CoordScaleS>(number), number);
  context.set(context.get<bp::CoordScaleT>(number), number);
}

bool has_unsent_wrap(u32 coord) {
  const auto wraps = [coord](const Registers& registers) {
    return std::pair(registers.get<bp::CoordScaleS>(coord).cylindrical,
                     registers.get<bp::CoordScaleT>(coord).cylindrical);
  };
  return coord < gx().get<bp::GenMode>().tex_coords &&
         wraps(gx().shadow.registers) != wraps(gx().gpu().registers());
}

}  // namespace

extern "C" {

void GX_LoadPosMtxImm(const Mtx matrix, u32 row) {
  load_matrix(position_matrix_address(row), matrix, 3, 4);
}

void GX_LoadNrmMtxImm(const Mtx matrix, u32 row) {
  load_matrix(normal_matrix_address(row), matrix, 3, 3);
}

void GX_LoadNrmMtxImm3x3(const Mtx33 matrix, u32 row) {
  load_matrix(normal_matrix_address(row), matrix, 3, 3);
}

void GX_LoadTexMtxImm(const Mtx matrix, u32 row, u8 type) {
  load_matrix(tex_matrix_address(row), matrix, tex_matrix_words(type) / 4, 4);
}

void GX_LoadPosMtxIdx(u16 index, u32 row) {
  gx().load_indexed({array_of(GX_POSMTXARRAY), index, position_matrix_address(row), 12});
}

void GX_LoadNrmMtxIdx3x3(u16 index, u32 row) {
  gx().load_indexed({array_of(GX_NRMMTXARRAY), index, normal_matrix_address(row), 9});
}

void GX_LoadTexMtxIdx(u16 index, u32 row, u8 type) {
  gx().load_indexed(
      {array_of(GX_TEXMTXARRAY), index, tex_matrix_address(row), tex_matrix_words(type)});
}

void GX_SetCurrentMtx(u32 row) { select_matrix(0, row); }

void GX_LoadProjectionMtx(const Mtx44 matrix, u8 type) {
  // An orthographic projection moves x and y by a constant, and a perspective one in proportion to
  // z.
  const auto offset = [&](int row) {
    return type == GX_ORTHOGRAPHIC ? matrix[row][3] : type == GX_PERSPECTIVE ? matrix[row][2] : 0;
  };
  const std::array words{
      matrix[0][0],
      offset(0),
      matrix[1][1],
      offset(1),
      matrix[2][2],
      matrix[2][3],
      std::bit_cast<f32>(at_most(type, GX_ORTHOGRAPHIC, "the projection's type"))};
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

void GX_SetClipMode(u8 mode) { gx().set(xf::ClipDisable{.cutting = is_on(mode)}); }

void GX_SetNumTexGens(u32 count) {
  gx().set_later(xf::TexGenCount{at_most(count, GX_MAXCOORD, "the number of texgens")});
  gx().edit_later<bp::GenMode>([&](auto& mode) { mode.tex_coords = count; });
}

void GX_SetTexCoordGen(u16 coord, u32 type, u32 source, u32 matrix) {
  GX_SetTexCoordGen2(coord, type, source, matrix, GX_FALSE, GX_DTTIDENTITY);
}

void GX_SetTexCoordGen2(u16 coord, u32 type, u32 source, u32 matrix, u32 normalize,
                        u32 post_matrix) {
  // Programs pass the null coordinate to say that they want none, which is harmless.
  if (coord != GX_TEXCOORDNULL) at_most(coord, GX_TEXCOORD7, "the texture coordinate");
  if (coord >= GX_MAXCOORD) return;
  check_range(post_matrix, GX_DTTMTX0, GX_DTTIDENTITY, "the post-transform matrix");
  gx().set_later(texgen_of(type, source), coord);
  gx().set_later(xf::PostTexGen{post_matrix - GX_DTTMTX0, is_on(normalize)}, coord);
  select_matrix(1 + coord, matrix);
}

void GX_SetTexCoordScaleManually(u8 coord, u8 enable, u16 scale_s, u16 scale_t) {
  Context& context = gx();
  const u32 number = coordinate_number(coord);
  if (coord < manual_bits)
    context.shadow.manual_scales = with_bit(context.shadow.manual_scales, coord, is_on(enable));
  if (!enable) return context.miss_rescale();
  context.edit<bp::CoordScaleS>([&](auto& s) { s.size_minus_1 = scale_s - 1; }, number);
  context.edit<bp::CoordScaleT>([&](auto& t) { t.size_minus_1 = scale_t - 1; }, number);
}

void GX_SetTexCoordBias(u8 coord, u8 enable_s, u8 enable_t) {
  edit_coordinate(
      coord, [&](auto& s) { s.range_bias = is_on(enable_s); },
      [&](auto& t) { t.range_bias = is_on(enable_t); });
}

void GX_SetTexCoordCylWrap(u8 coord, u8 enable_s, u8 enable_t) {
  edit_coordinate(
      coord, [&](auto& s) { s.cylindrical = is_on(enable_s); },
      [&](auto& t) { t.cylindrical = is_on(enable_t); });
  gx().bugs.suspect(wrap_never_sent, has_unsent_wrap, coord % GX_MAXCOORD);
}

void GX_EnableTexOffsets(u8 coord, u8 lines, u8 points) {
  gx().edit<bp::CoordScaleS>(
      [&](auto& s) {
        s.line_offset = is_on(lines);
        s.point_offset = is_on(points);
      },
      coordinate_number(coord));
}

void GX_SetLineWidth(u8 sixths, u8 tex_offset) {
  gx().edit<bp::LinePoint>([&](auto& sizes) {
    sizes.line_width = sixths;
    sizes.line_offset = at_most(tex_offset, GX_TO_ONE, "the texture offset");
  });
}

void GX_SetPointSize(u8 sixths, u8 tex_offset) {
  gx().edit<bp::LinePoint>([&](auto& sizes) {
    sizes.point_size = sixths;
    sizes.point_offset = at_most(tex_offset, GX_TO_ONE, "the texture offset");
  });
}

void GX_SetCullMode(u8 faces) {
  constexpr std::array culls{Cull::none, Cull::front, Cull::back, Cull::all};
  gx().edit_later<bp::GenMode>(
      [&](auto& mode) { mode.cull = culls[one_of(faces, GX_CULL_ALL + 1, "the cull mode")]; });
}

/// The mask leaves the rest of the register as it is, even when a display list replays this.
void GX_SetCoPlanar(u8 enable) {
  gx().fifo().set(bp::WriteMask{pack(bp::GenMode{.z_freeze = true})});
  gx().edit<bp::GenMode>([&](auto& mode) { mode.z_freeze = is_on(enable); });
}

void GX_SetScissor(u32 left, u32 top, u32 width, u32 height) {
  const auto on_screen = [](u32 edge) {
    constexpr int largest = 2047;
    check_range(as<s32>(edge), -screen_origin, largest - screen_origin,
                "an edge of the scissor box");
    return screen_origin + edge;
  };
  gx().set(bp::ScissorTopLeft{on_screen(left), on_screen(top)});
  gx().set(bp::ScissorBottomRight{on_screen(left + width - 1), on_screen(top + height - 1)});
}

void GX_SetScissorBoxOffset(s32 x, s32 y) {
  gx().set(bp::ScissorOffset{as<u32>(screen_origin + x) / 2, as<u32>(screen_origin + y) / 2});
}

}  // extern "C"
}  // namespace vaquita::ogc
