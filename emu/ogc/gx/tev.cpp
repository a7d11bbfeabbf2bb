// The combiners of the texture environment (TEV).
#include "gx/tev_usage.hpp"
#include "ogc/gx/context.hpp"

namespace vaquita::ogc {
namespace {

constexpr Bug blend_adds_alpha{
    "libogc's GX_BLEND adds the rasterised alpha to the product of the two alphas",
    "follow it with a GX_SetTevAlphaIn whose last input is GX_CA_ZERO"};
constexpr Bug stage_never_set{
    "libogc's GX_Init sets up only TEV stage 0, and a draw uses a later stage whose colour is "
    "never "
    "set, so a console runs what its loader left there",
    "call GX_SetTevOp for each stage that GX_SetNumTevStages counts"};

bool uses_blend_alpha(u32 stage) {
  const Registers& registers = gx().gpu().registers();
  const auto alpha = registers.get<bp::TevAlpha>(stage);
  const AlphaInput previous = stage == 0 ? AlphaInput::ras : AlphaInput::prev;
  const std::array of_blend{AlphaInput::zero, AlphaInput::tex, previous, AlphaInput::ras};
  // A stage with no colour channel rasterises zeros.
  return std::array{alpha.a, alpha.b, alpha.c, alpha.d} == of_blend &&
         registers.tev_stage(stage).raster != RasterSource::zero &&
         find_tev_usage(registers, output_alpha(registers)).stages[stage].alpha_reads != 0;
}

bool uses_unset_stage(u32 /*index*/) {
  const Registers& registers = gx().gpu().registers();
  for (u32 stage = 1; stage <= registers.get<bp::GenMode>().last_stage; ++stage) {
    const u32 address = bp::TevColor::slot.address(stage);
    if (gx().shadow.registers.bp[address] == 0 &&
        registers.bp[address] == Registers::startup().bp[address]) {
      return true;
    }
  }
  return false;
}

template <Register Combiner>
void set_operation(u8 stage, u8 operation, u8 bias, u8 scale, u8 clamp, u8 destination) {
  const bool compare = operation > GX_TEV_SUB;
  if (compare) check_range(operation, GX_TEV_COMP_R8_GT, GX_TEV_COMP_RGB8_EQ, "the comparison");
  gx().edit<Combiner>(
      [&](Combiner& combiner) {
        combiner.subtract = operation % 2 != 0;
        combiner.bias =
            compare ? TevBias::compare : at_most<TevBias>(bias, GX_TB_SUBHALF, "the bias");
        combiner.scale = compare ? as<TevScale>(operation / 2)
                                 : at_most<TevScale>(scale, GX_CS_DIVIDE_2, "the scale");
        combiner.clamp = is_on(clamp);
        combiner.dest = at_most<TevRegister>(destination, GX_TEVREG2, "the destination");
      },
      tev_stage_number(stage));
}

template <Register Combiner>
void set_inputs(u8 stage, u8 a, u8 b, u8 c, u8 d) {
  using Input = decltype(Combiner::a);
  const auto input = [](u8 number) {
    // GX_CC_ZERO is a common slip for GX_CA_ZERO, and has the same lowest bits.
    if (number == GX_CC_ZERO) return Input::zero;
    return at_most<Input>(number, as<u32>(Input::zero), "an input");
  };
  gx().edit<Combiner>(
      [&](Combiner& combiner) {
        combiner.a = input(a);
        combiner.b = input(b);
        combiner.c = input(c);
        combiner.d = input(d);
      },
      tev_stage_number(stage));
}

/// A number past the last register reaches whatever follows it, which is the fog.
void set_tev_register(u8 index, auto color, bool konst) {
  at_most(index, GX_TEVREG2, "the TEV register");
  const auto send = [index]<Register R>(R half) {
    gx().fifo().load_bp(as<u8>(R::slot.address(index)), pack(half));
  };
  send(bp::TevRedAlpha{color.r, color.a, konst});
  // libogc writes this half three times, which gives a console's pipeline time to take the value
  // before the next draw.
  for (int write = 0; write < 3; ++write) send(bp::TevBlueGreen{color.b, color.g, konst});
}

RasterSource raster_source(u8 channel) {
  if (channel != GX_COLORNULL) at_most(channel, GX_ALPHA_BUMPN, "the channel");
  if (channel <= GX_COLOR1A1) return as<RasterSource>(channel % 2);
  if (channel == GX_ALPHA_BUMP) return RasterSource::bump;
  return channel == GX_ALPHA_BUMPN ? RasterSource::bump_normalized : RasterSource::zero;
}

void set_ready_made_inputs(u8 stage, u8 mode) {
  const u8 color = stage == GX_TEVSTAGE0 ? GX_CC_RASC : GX_CC_CPREV;
  const u8 alpha = stage == GX_TEVSTAGE0 ? GX_CA_RASA : GX_CA_APREV;
  if (mode == GX_MODULATE) {
    GX_SetTevColorIn(stage, GX_CC_ZERO, GX_CC_TEXC, color, GX_CC_ZERO);
    GX_SetTevAlphaIn(stage, GX_CA_ZERO, GX_CA_TEXA, alpha, GX_CA_ZERO);
  } else if (mode == GX_DECAL) {
    GX_SetTevColorIn(stage, color, GX_CC_TEXC, GX_CC_TEXA, GX_CC_ZERO);
    GX_SetTevAlphaIn(stage, GX_CA_ZERO, GX_CA_ZERO, GX_CA_ZERO, alpha);
  } else if (mode == GX_BLEND) {
    GX_SetTevColorIn(stage, color, GX_CC_ONE, GX_CC_TEXC, GX_CC_ZERO);
    GX_SetTevAlphaIn(stage, GX_CA_ZERO, GX_CA_TEXA, alpha, GX_CA_RASA);
    gx().bugs.suspect(blend_adds_alpha, uses_blend_alpha, tev_stage_number(stage));
  } else if (mode == GX_REPLACE) {
    GX_SetTevColorIn(stage, GX_CC_ZERO, GX_CC_ZERO, GX_CC_ZERO, GX_CC_TEXC);
    GX_SetTevAlphaIn(stage, GX_CA_ZERO, GX_CA_ZERO, GX_CA_ZERO, GX_CA_TEXA);
  } else if (mode == GX_PASSCLR) {
    GX_SetTevColorIn(stage, GX_CC_ZERO, GX_CC_ZERO, GX_CC_ZERO, color);
    GX_SetTevAlphaIn(stage, GX_CA_ZERO, GX_CA_ZERO, GX_CA_ZERO, alpha);
  }
}

}  // namespace

extern "C" {

void GX_SetNumTevStages(u8 count) {
  Context& context = gx();
  check_range(count, 1, GX_MAX_TEVSTAGE, "the number of TEV stages");
  context.edit_later<bp::GenMode>([&](auto& mode) { mode.last_stage = count - 1U; });
  context.miss_rescale();
  context.bugs.suspect(stage_never_set, uses_unset_stage);
}

void GX_SetTevOrder(u8 stage, u8 coord, u32 map, u8 channel) {
  Context& context = gx();
  const u32 number = tev_stage_number(stage);
  const u32 named_map = map & ~u32{GX_TEXMAP_DISABLE};
  if (coord != GX_TEXCOORDNULL) at_most(coord, GX_TEXCOORD7, "the texture coordinate");
  if (named_map != GX_TEXMAP_NULL) at_most(named_map, GX_TEXMAP7, "the texture map");
  const u32 half = number % 2;
  context.edit<bp::TevOrder>(
      [&](auto& order) {
        order.map[half] = named_map < GX_MAX_TEXMAP ? named_map : 0;
        order.coord[half] = coord < GX_MAXCOORD ? coord : 0;
        order.textured[half] = map != GX_TEXMAP_NULL && map == named_map;
        order.raster[half] = raster_source(channel);
      },
      number / 2);
  context.shadow.scaled_stages = with_bit(context.shadow.scaled_stages, number,
                                          as<u8>(map) != GX_TEXMAP_NULL && coord < GX_MAXCOORD);
  context.rescale_later();
}

void GX_SetTevOp(u8 stage, u8 mode) {
  set_ready_made_inputs(stage, at_most<u8>(mode, GX_PASSCLR, "the operation"));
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
      [&](auto& select) {
        select.color[stage % 2] = at_most<Konst>(constant, GX_TEV_KCSEL_K3_A, "the constant");
      },
      tev_stage_number(stage) / 2);
}

void GX_SetTevKAlphaSel(u8 stage, u8 constant) {
  gx().edit<bp::TevKonstSelect>(
      [&](auto& select) {
        select.alpha[stage % 2] = at_most<Konst>(constant, GX_TEV_KASEL_K3_A, "the constant");
      },
      tev_stage_number(stage) / 2);
}

void GX_SetTevSwapMode(u8 stage, u8 raster_table, u8 texture_table) {
  gx().edit<bp::TevAlpha>(
      [&](auto& alpha) {
        alpha.raster_swap = at_most(raster_table, GX_TEV_SWAP3, "the swap table");
        alpha.texture_swap = at_most(texture_table, GX_TEV_SWAP3, "the swap table");
      },
      tev_stage_number(stage));
}

void GX_SetTevSwapModeTable(u8 table, u8 r, u8 g, u8 b, u8 a) {
  const auto set_half = [](u32 index, u8 first, u8 second) {
    gx().edit<bp::TevKonstSelect>(
        [&](auto& select) {
          select.swap = {at_most<Component>(first, GX_CH_ALPHA, "a component"),
                         at_most<Component>(second, GX_CH_ALPHA, "a component")};
        },
        index);
  };
  at_most(table, GX_TEV_SWAP3, "the swap table");
  set_half(2 * table, r, g);
  set_half(2 * table + 1, b, a);
}

void GX_SetAlphaCompare(u8 compare0, u8 reference0, u8 logic, u8 compare1, u8 reference1) {
  gx().set(bp::AlphaTest{comparison(compare0), reference0,
                         at_most<AlphaLogic>(logic, GX_AOP_XNOR, "the logic"), comparison(compare1),
                         reference1});
}

void GX_SetZTexture(u8 operation, u8 format, u32 bias) {
  const auto width = format == GX_TF_Z8    ? DepthTextureFormat::z8
                     : format == GX_TF_Z16 ? DepthTextureFormat::z16
                                           : DepthTextureFormat::z24;
  gx().set(bp::DepthTextureBias{bias});
  gx().set(
      bp::DepthTexture{width, at_most<DepthTextureOp>(operation, GX_ZT_REPLACE, "the operation")});
}

}  // extern "C"
}  // namespace vaquita::ogc
