#include "ogc/bench.hpp"

namespace vaquita::test {

TEST_CASE_METHOD(Bench, "the ready-made TEV operations") {
  const auto combiners = [&](u8 stage, u8 mode) {
    GX_SetTevOp(stage, mode);
    return fmt::format("{:06x} {:06x}", bp(0xC0 + 2 * stage), bp(0xC1 + 2 * stage));
  };
  CHECK(combiners(0, GX_MODULATE) == "08f8af 08f2f0");
  CHECK(combiners(0, GX_DECAL) == "08a89f 08ffd0");
  CHECK(combiners(0, GX_BLEND) == "08ac8f 08f2d0");
  CHECK(combiners(0, GX_REPLACE) == "08fff8 08ffc0");
  CHECK(combiners(1, GX_PASSCLR) == "08fff0 08ff80");
}

TEST_CASE_METHOD(Bench, "a TEV stage, piece by piece") {
  GX_SetNumTevStages(4);
  GX_SetTevColorIn(GX_TEVSTAGE3, GX_CC_C0, GX_CC_KONST, GX_CC_RASA, GX_CC_HALF);
  GX_SetTevColorOp(GX_TEVSTAGE3, GX_TEV_SUB, GX_TB_SUBHALF, GX_CS_SCALE_4, GX_FALSE, GX_TEVREG2);
  GX_SetTevAlphaIn(GX_TEVSTAGE3, GX_CA_A0, GX_CA_A1, GX_CA_A2, GX_CA_KONST);
  GX_SetTevAlphaOp(GX_TEVSTAGE3, GX_TEV_COMP_GR16_EQ, GX_TB_ZERO, GX_CS_SCALE_1, GX_TRUE,
                   GX_TEVREG0);
  GX_SetTevSwapMode(GX_TEVSTAGE3, GX_TEV_SWAP1, GX_TEV_SWAP2);
  GX_SetTevOrder(GX_TEVSTAGE2, GX_TEXCOORD1, GX_TEXMAP5 | GX_TEXMAP_DISABLE, GX_COLORNULL);
  GX_SetTevOrder(GX_TEVSTAGE3, GX_TEXCOORD6, GX_TEXMAP7, GX_ALPHA_BUMPN);
  GX_SetTevKColorSel(GX_TEVSTAGE3, GX_TEV_KCSEL_K1);
  GX_SetTevKAlphaSel(GX_TEVSTAGE3, GX_TEV_KASEL_K3_A);
  GX_SetTevSwapModeTable(GX_TEV_SWAP0, GX_CH_BLUE, GX_CH_ALPHA, GX_CH_GREEN, GX_CH_RED);
  CHECK(bp(0x00) == 0x4C01);
  CHECK(bp(0xC6) == 0xE6'2EBD);
  CHECK(bp(0xC7) == 0x5F'29E9);
  CHECK(bp(0x29) == 0x37'738D);
  CHECK(bp(0xF6) == 0x01'806E);
  CHECK(bp(0xF7) == 0xFB'4061);
}

TEST_CASE_METHOD(Bench, "TEV registers and constants") {
  CHECK(sent([] {
          GX_SetTevColor(GX_TEVREG0, {1, 2, 3, 4});
        }) == "61e2004001 61e3002003 61e3002003 61e3002003");
  GX_SetTevColorS10(GX_TEVREG1, {-1, -1024, 1023, 5});
  GX_SetTevKColor(GX_KCOLOR2, {5, 6, 7, 8});
  GX_SetTevKColorS10(GX_KCOLOR3, {9, 10, 11, 12});
  CHECK(registers().tev_color(TevRegister::c1) == TevValue{-1, -1024, 1023, 5});
  CHECK(registers().tev_konst(2) == TevValue{5, 6, 7, 8});
  CHECK(registers().tev_konst(3) == TevValue{9, 10, 11, 12});
}

TEST_CASE_METHOD(Bench, "indirect texturing") {
  CHECK(sent([] {
          GX_SetTevIndirect(2, 1, GX_ITF_4, GX_ITB_SU, GX_ITM_T1, GX_ITW_64, GX_ITW_0, GX_TRUE,
                            GX_FALSE, GX_ITBA_T);
        }) == "6112167559");
  CHECK(sent([] { GX_SetTevDirect(15); }) == "611f000000");
  CHECK(sent([] { GX_SetTevIndRepeat(1); }) == "611116c000");
  CHECK(sent([] { GX_SetTevIndWarp(0, 1, GX_FALSE, GX_TRUE, GX_ITM_0); }) == "611006c201");
  CHECK(sent([] { GX_SetTevIndBumpXYZ(0, 0, GX_ITM_2); }) == "6110000670");
  CHECK(sent([] { GX_SetTevIndBumpST(1, 0, GX_ITM_0); }) == "611106ca30 611216d230 6113100000");
  CHECK(sent([] {
          GX_SetTevIndTile(0, 0, 16, 256, 32, 16, GX_ITF_4, GX_ITM_0, GX_ITB_NONE, GX_ITBA_OFF);
        }) == "6106c00020 6107808000 6108400000 611009a208");
  const f32 matrix[2][3] = {{0.5F, 0, -1}, {0, -0.5F, 0}};
  CHECK(sent([&] { GX_SetIndTexMatrix(GX_ITM_S1, matrix, 1); }) ==
        "6109800200 610a300000 610b400400");
  CHECK(sent([] { GX_SetIndTexCoordScale(GX_INDTEXSTAGE3, GX_ITS_2, GX_ITS_256); }) ==
        "6126008100");
  GX_SetNumIndStages(2);
  GX_SetIndTexOrder(GX_INDTEXSTAGE1, GX_TEXCOORD2, GX_TEXMAP5);
  CHECK(std::vector{bp(0x00), bp(0x27), bp(0x0F)} == std::vector<u32>{0x2'4001, 0x540, 0});
}

TEST_CASE_METHOD(Bench, "fog goes from none at its start to full at its end") {
  const bool orthographic = GENERATE(false, true);
  GX_SetFog(orthographic ? GX_FOG_ORTHO_EXP2 : GX_FOG_EXP2, 20, 60, 10, 110, {1, 2, 3, 4});
  CHECK(bp(0xF1) >> 20 == (orthographic ? 0xB : 0xA));
  CHECK(bp(0xF2) == 0x01'0203);
  const double a = registers().get<bp::FogA>().value;
  const double c = registers().get<bp::FogMode>().c;
  for (const double distance : {20, 40, 60}) {
    const double z = orthographic ? (distance - 10) / 100 : 1.1 * (1 - 10 / distance);
    const double eye =
        orthographic ? a * z
                     : a * 0x1p24 / (bp(0xEF) - std::ldexp(z, 24 - static_cast<int>(bp(0xF0))));
    CHECK(eye - c == Approx((distance - 20) / 40).margin(0.002));
  }
  CHECK(sent([] { GX_SetFogColor({9, 8, 7, 6}); }) == "61f2090807");
}

TEST_CASE_METHOD(Bench, "fog's range adjustment") {
  Mtx44 projection;
  guPerspective(projection, 60, 4 / 3.0F, 1, 10);
  GXFogAdjTbl table;
  GX_InitFogAdjTable(&table, 640, projection);
  CHECK(std::vector(table.r, table.r + 10) ==
        std::vector<u16>{256, 259, 262, 267, 274, 281, 290, 300, 311, 323});
  CHECK(sent([&] { GX_SetFogRangeAdj(GX_TRUE, 320, &table); }) ==
        "61e9103100 61ea10b106 61eb119112 61ec12c122 61ed143137 61e8000696");
}

TEST_CASE_METHOD(Bench, "the tests and the pixel engine") {
  CHECK(sent([] { GX_SetAlphaCompare(GX_GREATER, 1, GX_AOP_XOR, GX_LESS, 2); }) == "61f38c0201");
  CHECK(sent([] { GX_SetZTexture(GX_ZT_REPLACE, GX_TF_Z16, 5); }) == "61f4000005 61f5000009");
  CHECK(sent([] { GX_SetZMode(GX_TRUE, GX_GEQUAL, GX_FALSE); }) == "614000000d");
  CHECK(sent([] { GX_SetZCompLoc(GX_FALSE); }) == "6143000000");
  CHECK(sent([] { GX_SetBlendMode(GX_BM_SUBTRACT, GX_BL_ONE, GX_BL_DSTALPHA, GX_LO_XOR); }) ==
        "61410069dd");
  CHECK(sent([] { GX_SetBlendMode(GX_BM_LOGIC, GX_BL_ZERO, GX_BL_ZERO, GX_LO_SET); }) ==
        "614100f01e");
  CHECK(sent([] {
          GX_SetColorUpdate(GX_FALSE);
          GX_SetAlphaUpdate(GX_FALSE);
          GX_SetDither(GX_FALSE);
        }) == "61410004b4 61410004a4 61410004a0");
  CHECK(sent([] { GX_SetDstAlpha(GX_TRUE, 7); }) == "6142000107");
  CHECK(sent([] { GX_SetPixelFmt(GX_PF_RGB565_Z16, GX_ZC_MID); }) == "6143000052 6100004201");
  CHECK(sent([] { GX_SetPixelFmt(GX_PF_U8, GX_ZC_LINEAR); }) == "6143000044 6142000400 6100004001");
  CHECK(sent([] { GX_SetFieldMask(GX_TRUE, GX_FALSE); }) == "6144000002");
  CHECK(sent([] { GX_SetFieldMode(GX_TRUE, GX_TRUE); }) ==
        "6122400606 610f000000 6168000001 610f000000");
  CHECK(sent(GX_PixModeSync) == "6143000040");
  CHECK(sent(GX_ClearBoundingBox) == "61550003ff 61560003ff");
}

TEST_CASE_METHOD(Bench, "the CPU reads back what has been drawn") {
  use_flat_color();
  GX_SetPixelFmt(GX_PF_RGBA6_Z24, GX_ZC_LINEAR);
  GX_SetDither(GX_FALSE);
  square(16, 0xFF000082);
  CHECK(pixel() == pure_red);
  GX_PokeAlphaRead(GX_READ_NONE);
  CHECK(pixel().a == 0x82);
  GX_PokeAlphaRead(GX_READ_00);
  CHECK(pixel().a == 0);
  u32 depth = 0;
  GX_PeekZ(8, 8, &depth);
  CHECK(depth == Approx(0x80'0000).margin(2));
  std::array<u16, 4> box{};
  GX_ReadBoundingBox(&box[0], &box[1], &box[2], &box[3]);
  CHECK(box == std::array<u16, 4>{0, 15, 0, 15});
}

TEST_CASE_METHOD(Bench, "pokes obey the CPU's own registers") {
  GX_SetPixelFmt(GX_PF_RGBA6_Z24, GX_ZC_LINEAR);
  GX_PokeAlphaRead(GX_READ_NONE);
  GX_PokeDither(GX_FALSE);
  GX_PokeARGB(8, 8, {255, 0, 0, 255});
  GX_PokeBlendMode(GX_BM_BLEND, GX_BL_ONE, GX_BL_ONE, GX_LO_COPY);
  GX_PokeAlphaUpdate(GX_FALSE);
  GX_PokeAlphaMode(GX_GREATER, 10);
  GX_PokeARGB(8, 8, {0, 0, 255, 11});
  GX_PokeARGB(8, 8, {0, 255, 0, 10});
  CHECK(pixel() == Rgba8{255, 0, 255, 255});
  GX_PokeColorUpdate(GX_FALSE);
  GX_PokeAlphaUpdate(GX_TRUE);
  GX_PokeDstAlpha(GX_TRUE, 0x82);
  GX_PokeARGB(8, 8, {0, 255, 0, 255});
  CHECK(pixel() == Rgba8{255, 0, 255, 0x82});
}

TEST_CASE("a recording refuses a poke") {
  ogc::Settings options;
  options.recorded = true;
  const Bench bench(options);
  CHECK_THROWS_WITH(GX_PokeARGB(0, 0, {}), ContainsSubstring("cannot hold"));
}

}  // namespace vaquita::test
