// Indirect texturing.
#include <fmt/format.h>

#include "ogc/gx/context.hpp"

namespace vaquita::ogc {
namespace {

/// Each GX_ITM_ name is a kind of matrix times 4, plus a slot.
constexpr u32 slots_per_kind = GX_ITM_S0 - GX_ITM_0;
/// What 1.0 is in the fixed point of a matrix's entries.
constexpr f32 matrix_one = 1 << bp::IndirectMatrixColumn::fraction_bits;

/// A GX_ITW_ name for a size, or GX_ITW_OFF if the hardware cannot wrap at that size.
u8 wrap_at(u16 size) {
  const bool possible = std::has_single_bit(size) && size >= 16 && size <= 256;
  return possible ? as<u8>(GX_ITW_256 + std::countr_zero(256U / size)) : GX_ITW_OFF;
}

bool is_indirect_stage(u8 stage) {
  return at_most(stage, GX_INDTEXSTAGE3, "the indirect stage") <= GX_INDTEXSTAGE3;
}

bool names_a_matrix(u8 name) { return name <= GX_ITM_T2 && name % slots_per_kind != 0; }

s32 to_matrix_entry(f32 value) {
  if (!(value >= -1 && value < 1))
    report_argument(
        fmt::format("an entry of the matrix is {}, which is not from -1 to under 1", value));
  return as<s32>(to_word(matrix_one * value));
}

}  // namespace

extern "C" {

void GX_SetNumIndStages(u8 count) {
  gx().edit_later<bp::GenMode>([&](auto& mode) {
    mode.indirect_stages = at_most(count, GX_MAX_INDTEXSTAGE, "the number of indirect stages");
  });
  gx().miss_rescale();
}

void GX_SetIndTexOrder(u8 indirect_stage, u8 coord, u8 map) {
  gx().edit<bp::IndirectSources>([&](auto& sources) {
    if (!is_indirect_stage(indirect_stage)) return;
    // The null coordinate and the null map become number 7, which is harmless in an unused stage.
    if (coord != GX_TEXCOORDNULL) at_most(coord, GX_TEXCOORD7, "the texture coordinate");
    if (map != GX_TEXMAP_NULL) at_most(map, GX_TEXMAP7, "the texture map");
    sources.coord[indirect_stage] = coord;
    sources.map[indirect_stage] = map;
  });
  gx().rescale_later();
}

void GX_SetIndTexCoordScale(u8 indirect_stage, u8 scale_s, u8 scale_t) {
  if (!is_indirect_stage(indirect_stage)) return;
  gx().edit<bp::IndirectScale>(
      [&](auto& shifts) {
        shifts.s[indirect_stage % 2] = at_most(scale_s, GX_ITS_256, "the scale");
        shifts.t[indirect_stage % 2] = at_most(scale_t, GX_ITS_256, "the scale");
      },
      indirect_stage / 2);
}

void GX_SetIndTexMatrix(u8 name, const f32 matrix[2][3], s8 exponent) {
  constexpr int bias = bp::IndirectMatrixColumn::exponent_bias;
  if (!names_a_matrix(name))
    report_argument(fmt::format("{} names no indirect matrix, so GX_ITM_0 is loaded", name));
  check_range(exponent, -bias, 63 - bias, "the exponent");
  const u32 slot = names_a_matrix(name) ? name % slots_per_kind - 1 : 0;
  for (u32 column = 0; column < 3; ++column) {
    gx().set(bp::IndirectMatrixColumn{to_matrix_entry(matrix[0][column]),
                                      to_matrix_entry(matrix[1][column]),
                                      as<u32>(exponent + bias) >> 2 * column},
             3 * slot + column);
  }
}

void GX_SetTevIndirect(u8 stage, u8 indirect_stage, u8 format, u8 bias, u8 matrix, u8 wrap_s,
                       u8 wrap_t, u8 add_previous, u8 unmodified_lod, u8 bump_alpha) {
  at_most(bias, GX_ITB_STU, "the bias");
  at_most(matrix, GX_ITM_T2, "the matrix");
  gx().set(
      bp::IndirectCommand{.stage = at_most(indirect_stage, GX_INDTEXSTAGE3, "the indirect stage"),
                          .format = at_most<IndirectFormat>(format, GX_ITF_3, "the format"),
                          .bias_s = (bias & GX_ITB_S) != 0,
                          .bias_t = (bias & GX_ITB_T) != 0,
                          .bias_u = (bias & GX_ITB_U) != 0,
                          .bump_alpha = at_most<BumpAlpha>(bump_alpha, GX_ITBA_U, "the bump alpha"),
                          .matrix = as<IndirectMatrixSlot>(matrix % slots_per_kind),
                          .kind = as<IndirectMatrixKind>(matrix / slots_per_kind),
                          .wrap_s = at_most<IndirectWrap>(wrap_s, GX_ITW_0, "the wrap"),
                          .wrap_t = at_most<IndirectWrap>(wrap_t, GX_ITW_0, "the wrap"),
                          .unmodified_lod = is_on(unmodified_lod),
                          .add_previous = is_on(add_previous)},
      tev_stage_number(stage));
}

void GX_SetTevDirect(u8 stage) { gx().set(bp::IndirectCommand{}, tev_stage_number(stage)); }

void GX_SetTevIndRepeat(u8 stage) {
  gx().set(
      bp::IndirectCommand{
          .wrap_s = IndirectWrap::zero, .wrap_t = IndirectWrap::zero, .add_previous = true},
      tev_stage_number(stage));
}

void GX_SetTevIndWarp(u8 stage, u8 indirect_stage, u8 is_signed, u8 replace, u8 matrix) {
  const u8 wrap = replace ? GX_ITW_0 : GX_ITW_OFF;
  GX_SetTevIndirect(stage, indirect_stage, GX_ITF_8, is_signed ? GX_ITB_STU : GX_ITB_NONE, matrix,
                    wrap, wrap, GX_FALSE, GX_FALSE, GX_ITBA_OFF);
}

void GX_SetTevIndBumpXYZ(u8 stage, u8 indirect_stage, u8 matrix) {
  GX_SetTevIndWarp(stage, indirect_stage, GX_TRUE, GX_FALSE, matrix);
}

/// This takes three TEV stages, which add up the offset along s, the offset along t, and the
/// coordinate itself.
void GX_SetTevIndBumpST(u8 stage, u8 indirect_stage, u8 matrix) {
  const bool has_matrix =
      at_most(matrix, GX_ITM_2, "the matrix") <= GX_ITM_2 && matrix != GX_ITM_OFF;
  for (const u8 axis : {u8{0}, u8{1}}) {
    const u8 dynamic = has_matrix ? as<u8>(matrix + (axis + 1) * slots_per_kind) : GX_ITM_OFF;
    GX_SetTevIndirect(as<u8>(stage + axis), indirect_stage, GX_ITF_8, GX_ITB_ST, dynamic, GX_ITW_0,
                      GX_ITW_0, axis == 1, GX_FALSE, GX_ITBA_OFF);
  }
  GX_SetTevIndirect(as<u8>(stage + 2), indirect_stage, GX_ITF_8, GX_ITB_NONE, GX_ITM_OFF,
                    GX_ITW_OFF, GX_ITW_OFF, GX_TRUE, GX_FALSE, GX_ITBA_OFF);
}

void GX_SetTevIndTile(u8 stage, u8 indirect_stage, u16 tile_width, u16 tile_height, u16 spacing_s,
                      u16 spacing_t, u8 format, u8 matrix, u8 bias, u8 bump_alpha) {
  const f32 spacings[2][3] = {{as<f32>(spacing_s) / matrix_one, 0, 0},
                              {0, as<f32>(spacing_t) / matrix_one, 0}};
  GX_SetIndTexMatrix(matrix, spacings, bp::IndirectMatrixColumn::fraction_bits);
  GX_SetTevIndirect(stage, indirect_stage, format, bias, matrix, wrap_at(tile_width),
                    wrap_at(tile_height), GX_FALSE, GX_TRUE, bump_alpha);
}

}  // extern "C"
}  // namespace vaquita::ogc
