// Indirect texturing.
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

void update_indirect_maps() {
  const auto sources = gx().get<bp::IndirectSources>();
  u32 maps = 0;
  for (u32 stage = 0; stage < std::min(gx().get<bp::GenMode>().indirect_stages, 4U); ++stage)
    maps |= 1U << sources.map[stage];
  gx().set_later(bp::IndirectMaps{maps});
  gx().rescale_later();
}

}  // namespace

extern "C" {

void GX_SetNumIndStages(u8 count) {
  gx().edit_later<bp::GenMode>([&](auto& mode) { mode.indirect_stages = count; });
  update_indirect_maps();
}

void GX_SetIndTexOrder(u8 indirect_stage, u8 coord, u8 map) {
  gx().edit<bp::IndirectSources>([&](auto& sources) {
    sources.coord[indirect_stage % GX_MAX_INDTEXSTAGE] = coord < GX_MAXCOORD ? coord : 0;
    sources.map[indirect_stage % GX_MAX_INDTEXSTAGE] = map < GX_MAX_TEXMAP ? map : 0;
  });
  update_indirect_maps();
}

void GX_SetIndTexCoordScale(u8 indirect_stage, u8 scale_s, u8 scale_t) {
  gx().edit<bp::IndirectScale>(
      [&](auto& shifts) {
        shifts.s[indirect_stage % 2] = scale_s;
        shifts.t[indirect_stage % 2] = scale_t;
      },
      indirect_stage / 2);
}

void GX_SetIndTexMatrix(u8 name, const f32 matrix[2][3], s8 exponent) {
  const u32 slot = std::max(name % slots_per_kind, 1U) - 1;
  const auto biased = as<u32>(exponent + bp::IndirectMatrixColumn::exponent_bias);
  for (u32 column = 0; column < 3; ++column) {
    gx().set(
        bp::IndirectMatrixColumn{as<s32>(matrix_one * matrix[0][column]),
                                 as<s32>(matrix_one * matrix[1][column]), biased >> 2 * column},
        3 * slot + column);
  }
}

void GX_SetTevIndirect(u8 stage, u8 indirect_stage, u8 format, u8 bias, u8 matrix, u8 wrap_s,
                       u8 wrap_t, u8 add_previous, u8 unmodified_lod, u8 bump_alpha) {
  gx().set(bp::IndirectCommand{.stage = indirect_stage,
                               .format = as<IndirectFormat>(format),
                               .bias_s = (bias & GX_ITB_S) != 0,
                               .bias_t = (bias & GX_ITB_T) != 0,
                               .bias_u = (bias & GX_ITB_U) != 0,
                               .bump_alpha = as<BumpAlpha>(bump_alpha),
                               .matrix = as<IndirectMatrixSlot>(matrix % slots_per_kind),
                               .kind = as<IndirectMatrixKind>(matrix / slots_per_kind),
                               .wrap_s = as<IndirectWrap>(wrap_s),
                               .wrap_t = as<IndirectWrap>(wrap_t),
                               .unmodified_lod = unmodified_lod != 0,
                               .add_previous = add_previous != 0},
           stage);
}

void GX_SetTevDirect(u8 stage) { gx().set(bp::IndirectCommand{}, stage); }

void GX_SetTevIndRepeat(u8 stage) {
  gx().set(
      bp::IndirectCommand{
          .wrap_s = IndirectWrap::zero, .wrap_t = IndirectWrap::zero, .add_previous = true},
      stage);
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
  bp::IndirectCommand offset{.stage = indirect_stage,
                             .bias_s = true,
                             .bias_t = true,
                             .matrix = as<IndirectMatrixSlot>(matrix),
                             .kind = IndirectMatrixKind::dynamic_s,
                             .wrap_s = IndirectWrap::zero,
                             .wrap_t = IndirectWrap::zero};
  gx().set(offset, stage);
  offset.kind = IndirectMatrixKind::dynamic_t;
  offset.add_previous = true;
  gx().set(offset, stage + 1);
  gx().set(bp::IndirectCommand{.stage = indirect_stage, .add_previous = true}, stage + 2);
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
