// GX_Init: the state that libogc programs count on.
#include "ogc/gx/context.hpp"

namespace vaquita::ogc {
namespace {

void init_geometry() {
  forget_vertex_formats();
  // A console keeps what its loader left in the registers of a format that is never set.
  for (u32 format = 0; format < GX_MAXVTXFMT; ++format) {
    gx().set(gx().get<cp::VatA>(format), format);
    gx().set(cp::VatC{}, format);
  }
  GX_ClearVtxDesc();
  GX_InvVtxCache();

  Mtx identity;
  guMtxIdentity(identity);
  GX_LoadPosMtxImm(identity, GX_PNMTX0);
  GX_LoadNrmMtxImm(identity, GX_PNMTX0);
  GX_LoadTexMtxImm(identity, GX_IDENTITY, GX_MTX3x4);
  GX_LoadTexMtxImm(identity, GX_DTTIDENTITY, GX_MTX3x4);
  GX_SetCurrentMtx(GX_PNMTX0);

  GX_SetNumTexGens(1);
  for (u8 coord = 0; coord < GX_MAXCOORD; ++coord) {
    GX_SetTexCoordGen(coord, GX_TG_MTX2x4, GX_TG_TEX0 + coord, GX_IDENTITY);
    GX_EnableTexOffsets(coord, GX_FALSE, GX_FALSE);
  }
  GX_SetNumChans(0);
  for (const s32 channel : {GX_COLOR0A0, GX_COLOR1A1}) {
    GX_SetChanCtrl(channel, GX_FALSE, GX_SRC_REG, GX_SRC_VTX, GX_LIGHTNULL, GX_DF_NONE, GX_AF_NONE);
    GX_SetChanAmbColor(channel, {0, 0, 0, 0});
    GX_SetChanMatColor(channel, {255, 255, 255, 255});
  }
}

void init_raster(const GXRModeObj& mode) {
  GX_SetViewport(0, 0, mode.fbWidth, mode.efbHeight, 0, 1);
  GX_SetScissor(0, 0, mode.fbWidth, mode.efbHeight);
  GX_SetScissorBoxOffset(0, 0);
  GX_SetClipMode(GX_CLIP_ENABLE);
  GX_SetCullMode(GX_CULL_BACK);
  GX_SetCoPlanar(GX_FALSE);
  GX_SetLineWidth(6, GX_TO_ZERO);
  GX_SetPointSize(6, GX_TO_ZERO);
}

void init_tev() {
  for (u8 stage = 0; stage < GX_MAX_TEVSTAGE; ++stage) {
    if (stage < GX_MAX_TEXMAP) {
      GX_SetTevOrder(stage, stage, stage, GX_COLOR0A0);
    } else {
      GX_SetTevOrder(stage, GX_TEXCOORDNULL, GX_TEXMAP_NULL, GX_COLORNULL);
    }
    GX_SetTevKColorSel(stage, GX_TEV_KCSEL_1_4);
    GX_SetTevKAlphaSel(stage, GX_TEV_KASEL_1);
    GX_SetTevSwapMode(stage, GX_TEV_SWAP0, GX_TEV_SWAP0);
    GX_SetTevDirect(stage);
  }
  GX_SetTevSwapModeTable(GX_TEV_SWAP0, GX_CH_RED, GX_CH_GREEN, GX_CH_BLUE, GX_CH_ALPHA);
  for (u8 grey = GX_CH_RED; grey <= GX_CH_BLUE; ++grey)
    GX_SetTevSwapModeTable(GX_TEV_SWAP1 + grey, grey, grey, grey, GX_CH_ALPHA);
  for (u8 stage = 0; stage < GX_MAX_INDTEXSTAGE; ++stage)
    GX_SetIndTexCoordScale(stage, GX_ITS_1, GX_ITS_1);
  GX_SetNumIndStages(0);
  GX_SetNumTevStages(1);
  GX_SetTevOp(GX_TEVSTAGE0, GX_REPLACE);
  GX_SetAlphaCompare(GX_ALWAYS, 0, GX_AOP_AND, GX_ALWAYS, 0);
  GX_SetZTexture(GX_ZT_DISABLE, GX_TF_Z8, 0);
}

void init_pixels(const GXRModeObj& mode) {
  GX_SetFog(GX_FOG_NONE, 0, 1, 0.1F, 1, {});
  GX_SetFogRangeAdj(GX_FALSE, 0, nullptr);
  GX_SetZMode(GX_TRUE, GX_LEQUAL, GX_TRUE);
  gx().set(bp::BlendMode{.dither = true,
                         .color_write = true,
                         .alpha_write = true,
                         .src = BlendFactor::src_alpha,
                         .dst = BlendFactor::inverse_src_alpha});
  GX_SetDstAlpha(GX_FALSE, 0);
  GX_SetPixelFmt(GX_PF_RGB8_Z24, GX_ZC_LINEAR);
  GX_SetZCompLoc(GX_TRUE);
  GX_SetFieldMask(GX_TRUE, GX_TRUE);
  GX_SetFieldMode(mode.field_rendering, mode.viHeight == 2 * mode.xfbHeight);
  GX_ClearBoundingBox();

  GX_SetCopyClear({64, 64, 64, 255}, GX_MAX_Z24);
  GX_SetDispCopySrc(0, 0, mode.fbWidth, mode.efbHeight);
  GX_SetDispCopyDst(mode.fbWidth, mode.efbHeight);
  GX_SetDispCopyYScale(1);
  GX_SetCopyClamp(GX_CLAMP_TOP | GX_CLAMP_BOTTOM);
  GX_SetCopyFilter(GX_FALSE, nullptr, GX_FALSE, nullptr);
}

}  // namespace

extern "C" {

GXFifoObj* GX_Init(void* fifo, u32 size) { return vaquita_init_gx(false, fifo, size); }

GXFifoObj* vaquita_init_gx(bool is_gamecube, void* fifo, u32 size) {
  Context& context = gx();
  context.is_gamecube = is_gamecube;
  GX_InitFifoBase(&context.first_fifo, fifo, size);
  GX_SetCPUFifo(&context.first_fifo);
  GX_SetGPFifo(&context.first_fifo);
  GX_SetCurrentGXThread();
  context.shadow = {};
  context.forget_deferred();
  context.lists_keep_state = true;
  context.poke_mode = {};
  GX_PokeBlendMode(GX_BM_NONE, GX_BL_ZERO, GX_BL_ONE, GX_LO_SET);
  GX_PokeZMode(GX_TRUE, GX_ALWAYS, GX_TRUE);
  GX_PokeAlphaMode(GX_ALWAYS, 0);
  GX_PokeAlphaRead(GX_READ_FF);
  context.set(xf::PostTransform{true});

  init_tmem();
  init_geometry();
  init_raster(context.host.video_mode());
  init_tev();
  init_pixels(context.host.video_mode());
  context.submit();
  return &context.first_fifo;
}

}  // extern "C"
}  // namespace vaquita::ogc
