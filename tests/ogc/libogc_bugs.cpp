// Each of libogc's bugs is reported where it bites, and not after its cure. The expected values
// follow from the code of devkitPro's libogc at c70bdf2.
#include "ogc/bench.hpp"

namespace vaquita::test {

namespace {

struct Case {
  const char* finding;  ///< Part of its message.
  void (*calls)(bool cured);
};

alignas(32) constexpr std::array<u8, 512> blank{};

GXTexObj blank_texture(u8 format, u16 side = 8) {
  GXTexObj texture;
  GX_InitTexObj(&texture, blank.data(), side, side, format, GX_CLAMP, GX_CLAMP, GX_FALSE);
  return texture;
}

void load_blank_palette(u16 entries = 256) {
  GXTlutObj palette;
  GX_InitTlutObj(&palette, blank.data(), GX_TL_RGB565, entries);
  GX_LoadTlut(&palette, GX_TLUT0);
}

GXTexObj indexed_texture() {
  GXTexObj texture;
  GX_InitTexObjCI(&texture, blank.data(), 8, 8, GX_TF_CI8, GX_CLAMP, GX_CLAMP, GX_FALSE, GX_TLUT0);
  return texture;
}

void blend_by_alpha() { GX_SetBlendMode(GX_BM_BLEND, GX_BL_SRCALPHA, GX_BL_ZERO, GX_LO_COPY); }

void draw() { Bench::square(16, 0); }

const Case bugs[] = {
    {"GX_BLEND",
     [](bool cured) {
       Bench::textured_square(blank_texture(GX_TF_I8));
       GX_SetTevOp(GX_TEVSTAGE0, GX_BLEND);
       if (!cured) blend_by_alpha();
       draw();
     }},
    {"GX_ALPHA1",
     [](bool cured) {
       GX_SetNumChans(2);
       GX_SetChanCtrl(GX_COLOR0, GX_FALSE, GX_SRC_REG, GX_SRC_REG, 0, GX_DF_NONE, GX_AF_NONE);
       GX_SetTevOrder(0, GX_TEXCOORDNULL, GX_TEXMAP_NULL, cured ? GX_COLOR0A0 : GX_COLOR1A1);
       blend_by_alpha();
       draw();
     }},
    {"only TEV stage 0",
     [](bool cured) {
       GX_SetNumTevStages(2);
       if (cured) GX_SetTevOp(GX_TEVSTAGE1, GX_PASSCLR);
       draw();
     }},
    {"GX_NONE",
     [](bool cured) {
       GX_SetVtxDesc(GX_VA_NRM, GX_NONE);
       if (cured) Bench::use_flat_color();
       draw();
     }},
    {"GX_InitTexObjCI",
     [](bool cured) {
       load_blank_palette();
       Bench::textured_square(cured ? indexed_texture() : blank_texture(GX_TF_CI8));
     }},
    {"loaded later",
     [](bool cured) {
       const GXTexObj texture = indexed_texture();
       GX_LoadTexObj(&texture, GX_TEXMAP0);
       load_blank_palette();
       Bench::textured_square(cured ? texture : GXTexObj{});
     }},
    {"scale texture coordinates",
     [](bool cured) {
       GX_SetTexCoordScaleManually(GX_TEXCOORD0, GX_TRUE, 64, 64);
       Bench::textured_square(blank_texture(GX_TF_I8));
       GX_SetTexCoordScaleManually(GX_TEXCOORD0, GX_FALSE, 0, 0);
       if (cured) GX_SetTevOrder(GX_TEVSTAGE0, GX_TEXCOORD0, GX_TEXMAP0, GX_COLOR0A0);
       draw();
     }},
    {"CylWrap",
     [](bool cured) {
       Bench::textured_square(blank_texture(GX_TF_I8));
       GX_SetTexCoordCylWrap(GX_TEXCOORD0, GX_TRUE, GX_FALSE);
       if (cured) GX_SetTevOrder(GX_TEVSTAGE0, GX_TEXCOORD0, GX_TEXMAP0, GX_COLOR0A0);
       draw();
     }},
    {"never clamps",
     [](bool cured) {
       alignas(32) static std::array<u8, 32> texels;
       DCInvalidateRange(texels.data(), texels.size());
       GX_SetCopyFilter(GX_FALSE, nullptr, !cured, TVNtsc480IntDf.vfilter);
       GX_SetTexCopySrc(0, 0, 8, 4);
       GX_SetTexCopyDst(8, 4, GX_TF_I8, GX_FALSE);
       GX_CopyTex(texels.data(), GX_FALSE);
     }},
    {"are preloaded",
     [](bool cured) {
       const GXTexObj texture = blank_texture(cured ? GX_TF_RGB5A3 : GX_TF_RGBA8);
       const GXTexRegion region{};
       GX_PreloadEntireTexture(&texture, &region);
     }},
    {"GX_SP_SHARP",
     [](bool cured) {
       GXLightObj light{};
       GX_InitLightSpot(&light, 60, cured ? GX_SP_COS2 : GX_SP_SHARP);
     }},
    {"512 pixels",
     [](bool cured) {
       static std::array<u16, 512 * 4> rows;
       static std::array<u16, 512 * 4> texels;
       MakeTexture565(rows.data(), texels.data(), cured ? 512 : 8, cured ? 4 : 8);
     }},
    {"region holds", [](bool cured) { load_blank_palette(cured ? 256 : 257); }},
    {"too few bytes",
     [](bool cured) { GX_GetTexBufferSize(8, 8, cured ? GX_TF_IA8 : GX_CTF_GB8, GX_FALSE, 0); }},
    {"more lines", [](bool cured) { GX_GetYScaleFactor(480, cured ? 576 : 575); }},
    {"for ever", [](bool cured) { cured ? GX_DrawDone() : GX_WaitDrawDone(); }},
    {"counts as GX_FALSE", [](bool cured) { GX_SetColorUpdate(cured ? 3 : 2); }},
    {"TEV stage is 16", [](bool cured) { GX_SetTevOp(cured ? 15 : 16, GX_PASSCLR); }},
    {"call is ignored",
     [](bool cured) { GX_SetVtxAttrFmt(0, GX_VA_NRM, GX_NRM_XYZ, cured ? GX_S8 : GX_U8, 0); }},
};

}  // namespace

TEST_CASE("a bug of libogc is reported at the call that has it, if it changes the result") {
  for (const Case& bug : bugs) {
    for (const bool cured : {false, true}) {
      const Bench bench;
      Bench::use_flat_color();
      bug.calls(cured);
      const std::string first = bench.printed.empty() ? "" : bench.printed[0];
      CAPTURE(bug.finding, first);
      CHECK((cured ? first.empty()
                   : first.find(bug.finding) != std::string::npos &&
                         first.find(".cpp:") != std::string::npos));
    }
  }
}

TEST_CASE_METHOD(Bench, "libogc's bugs reach the commands") {
  const std::pair<const char*, void (*)()> cases[] = {
      // A single channel sets GX_ALPHA1 too.
      {"100000100e00000400 100000100f00000401 100000101100000400",
       [] { GX_SetChanCtrl(GX_COLOR0, 0, GX_SRC_REG, GX_SRC_REG, 0, GX_DF_NONE, GX_AF_NONE); }},
      // A later stage starts from zeros, and so does not clamp.
      {"61c200fff0", [] { GX_SetTevColorIn(1, GX_CC_ZERO, GX_CC_ZERO, GX_CC_ZERO, GX_CC_CPREV); }},
      {"085000000000 086000000000 100000100800000004", [] { GX_SetVtxDesc(GX_VA_NRM, GX_NONE); }},
      {"6140000004", [] { GX_SetZMode(2, 10, 4); }},
      {"61e8004001 61e9002003 61e9002003 61e9002003",
       [] {
         GX_SetTevColor(4, {1, 2, 3, 4});
       }},
      {"612700003f 6130000000 6131000000",
       [] { GX_SetIndTexOrder(0, GX_TEXCOORDNULL, GX_TEXMAP_NULL); }},
      {"61ee000000 61ef40000f 61f0000001 61f1400000 61f2000000",
       [] { GX_SetFog(GX_FOG_LIN, 1, 1, 1, 2, {}); }},
      {"6100000000 6100000000 6100000000 614b000000 6152000000", [] { GX_CopyTex(nullptr, 0); }},
  };
  for (const auto& [commands, calls] : cases) CHECK(sent(calls) == commands);
}

TEST_CASE_METHOD(Bench, "libogc's bugs reach the values that a program gets") {
  GXLightObj light{};
  GX_InitLightSpot(&light, 60, GX_SP_SHARP);
  const guVector point{2, 2, 2};
  const guVector up{0, 1, 0};
  Mtx mirror;
  guMtxReflect(mirror, &point, &up);
  guQuaternion q{2, 0, 0, 0};
  guQuatInverse(&q, &q);
  u32 depth = 0;
  GX_PokeZ(8, 8, 1000);
  GX_PeekZ(8, 8, &depth);
  CHECK(light.angle.x == Approx(-0.75));
  CHECK(Floats{mirror[0][0], mirror[0][3], q.x} == Floats{0, 4, -1});
  CHECK(depth != 1000);

  const Mtx half_turn{{1, 0, 0, 0}, {0, -1, 0, 0}, {0, 0, -1, 0}};
  c_guQuatMtx(&q, half_turn);
  CHECK(std::isnan(q.x));
  q = {};
  guQuatNormalize(&q, &q);
  CHECK(std::isnan(q.x));
  CHECK(rules() == Rules(6, "libogc-bug"));
}

}  // namespace vaquita::test
