// The combiners of the texture environment (TEV).
#include "ogc/gx/context.hpp"

namespace vaquita::ogc {
namespace {

template <Register Combiner>
void set_operation(u8 stage, u8 operation, u8 bias, u8 scale, u8 clamp, u8 destination) {
  const bool compare = operation >= GX_TEV_COMP_R8_GT;
  gx().edit<Combiner>(
      [&](Combiner& combiner) {
        combiner.subtract = operation % 2 != 0;
        combiner.bias = compare ? TevBias::compare : as<TevBias>(bias);
        combiner.scale = as<TevScale>(compare ? (operation - GX_TEV_COMP_R8_GT) / 2 : scale);
        combiner.clamp = clamp != 0;
        combiner.dest = as<TevRegister>(destination);
      },
      stage);
}

template <Register Combiner>
void set_inputs(u8 stage, u8 a, u8 b, u8 c, u8 d) {
  using Input = decltype(Combiner::a);
  gx().edit<Combiner>(
      [&](Combiner& combiner) {
        combiner.a = as<Input>(a);
        combiner.b = as<Input>(b);
        combiner.c = as<Input>(c);
        combiner.d = as<Input>(d);
      },
      stage);
}

void set_tev_register(u8 index, auto color, bool konst) {
  gx().set(bp::TevRedAlpha{color.r, color.a, konst}, index);
  // libogc writes this half three times, which gives a console's pipeline time to take the value
  // before the next draw.
  for (int write = 0; write < 3; ++write)
    gx().set(bp::TevBlueGreen{color.b, color.g, konst}, index);
}

RasterSource raster_source(u8 channel) {
  if (channel <= GX_COLOR1A1) return as<RasterSource>(channel % 2);
  if (channel == GX_ALPHA_BUMP) return RasterSource::bump;
  return channel == GX_ALPHA_BUMPN ? RasterSource::bump_normalized : RasterSource::zero;
}

}  // namespace

extern "C" {

void GX_SetNumTevStages(u8 count) {
  gx().edit_later<bp::GenMode>([&](auto& mode) { mode.last_stage = count - 1U; });
  gx().rescale_later();
}

void GX_SetTevOrder(u8 stage, u8 coord, u32 map, u8 channel) {
  Context& context = gx();
  const u32 named_map = map & ~u32{GX_TEXMAP_DISABLE};
  const u32 half = stage % 2;
  context.edit<bp::TevOrder>(
      [&](auto& order) {
        order.map[half] = named_map < GX_MAX_TEXMAP ? named_map : 0;
        order.coord[half] = coord < GX_MAXCOORD ? coord : 0;
        order.textured[half] = map < GX_MAX_TEXMAP;
        order.raster[half] = raster_source(channel);
      },
      stage / 2);
  context.shadow.scaled_stages = with_bit(context.shadow.scaled_stages, stage % GX_MAX_TEVSTAGE,
                                          named_map < GX_MAX_TEXMAP && coord < GX_MAXCOORD);
  context.rescale_later();
}

void GX_SetTevOp(u8 stage, u8 mode) {
  const u8 color = stage == GX_TEVSTAGE0 ? GX_CC_RASC : GX_CC_CPREV;
  const u8 alpha = stage == GX_TEVSTAGE0 ? GX_CA_RASA : GX_CA_APREV;
  if (mode == GX_MODULATE) {
    GX_SetTevColorIn(stage, GX_CC_ZERO, GX_CC_TEXC, color, GX_CC_ZERO);
  } else if (mode == GX_DECAL) {
    GX_SetTevColorIn(stage, color, GX_CC_TEXC, GX_CC_TEXA, GX_CC_ZERO);
  } else if (mode == GX_BLEND) {
    GX_SetTevColorIn(stage, color, GX_CC_ONE, GX_CC_TEXC, GX_CC_ZERO);
  } else {
    GX_SetTevColorIn(stage, GX_CC_ZERO, GX_CC_ZERO, GX_CC_ZERO,
                     mode == GX_REPLACE ? GX_CC_TEXC : color);
  }
  if (mode == GX_MODULATE || mode == GX_BLEND) {
    GX_SetTevAlphaIn(stage, GX_CA_ZERO, GX_CA_TEXA, alpha, GX_CA_ZERO);
  } else {
    GX_SetTevAlphaIn(stage, GX_CA_ZERO, GX_CA_ZERO, GX_CA_ZERO,
                     mode == GX_REPLACE ? GX_CA_TEXA : alpha);
  }
  GX_SetTevColorOp(stage, GX_TEV_ADD, GX_TB_ZERO, GX_CS_SCALE_1, GX_TRUE, GX_TEVPREV);
  GX_SetTevAlphaOp(stage, GX_TEV_ADD, GX_TB_ZERO, GX_CS_SCALE_1, GX_TRUE, GX_TEVPREV);
}

void GX_SetTevColorIn(u8 stage, u8 a, u8 b, u8 c, u8 d) {
  set_inputs<bp::TevColor>(stage, a, b, c, d);
}

void GX_SetTevAlphaIn(u8 stage, u8 a, u8 b, u8 c, u8 d) {
  set_inputs<bp::TevAlpha>(stage, a, b, c, d);
}

void GX_SetTevColorOp(u8 stage, u8 operation, u8 bias, u8 scale, u8 clamp, u8 destination) {
  set_operation<bp::TevColor>(stage, operation, bias, scale, clamp, destination);
}

void GX_SetTevAlphaOp(u8 stage, u8 operation, u8 bias, u8 scale, u8 clamp, u8 destination) {
  set_operation<bp::TevAlpha>(stage, operation, bias, scale, clamp, destination);
}

void GX_SetTevColor(u8 index, GXColor color) { set_tev_register(index, color, false); }
void GX_SetTevColorS10(u8 index, GXColorS10 color) { set_tev_register(index, color, false); }
void GX_SetTevKColor(u8 index, GXColor color) { set_tev_register(index, color, true); }
void GX_SetTevKColorS10(u8 index, GXColorS10 color) { set_tev_register(index, color, true); }

void GX_SetTevKColorSel(u8 stage, u8 constant) {
  gx().edit<bp::TevKonstSelect>(
      [&](auto& select) { select.color[stage % 2] = as<Konst>(constant); }, stage / 2);
}

void GX_SetTevKAlphaSel(u8 stage, u8 constant) {
  gx().edit<bp::TevKonstSelect>(
      [&](auto& select) { select.alpha[stage % 2] = as<Konst>(constant); }, stage / 2);
}

void GX_SetTevSwapMode(u8 stage, u8 raster_table, u8 texture_table) {
  gx().edit<bp::TevAlpha>(
      [&](auto& alpha) {
        alpha.raster_swap = raster_table;
        alpha.texture_swap = texture_table;
      },
      stage);
}

void GX_SetTevSwapModeTable(u8 table, u8 r, u8 g, u8 b, u8 a) {
  const auto set_half = [](u32 index, u8 first, u8 second) {
    gx().edit<bp::TevKonstSelect>(
        [&](auto& select) {
          select.swap = {as<Component>(first), as<Component>(second)};
        },
        index);
  };
  set_half(2 * table, r, g);
  set_half(2 * table + 1, b, a);
}

void GX_SetAlphaCompare(u8 compare0, u8 reference0, u8 logic, u8 compare1, u8 reference1) {
  gx().set(bp::AlphaTest{as<Compare>(compare0), reference0, as<AlphaLogic>(logic),
                         as<Compare>(compare1), reference1});
}

void GX_SetZTexture(u8 operation, u8 format, u32 bias) {
  const auto width = format == GX_TF_Z8    ? DepthTextureFormat::z8
                     : format == GX_TF_Z16 ? DepthTextureFormat::z16
                                           : DepthTextureFormat::z24;
  gx().set(bp::DepthTextureBias{bias});
  gx().set(bp::DepthTexture{width, as<DepthTextureOp>(operation)});
}

}  // extern "C"
}  // namespace vaquita::ogc
