#include "ogc/bench.hpp"

namespace vaquita::test {

namespace {
constexpr Mtx counting_matrix{{1, 2, 3, 4}, {5, 6, 7, 8}, {9, 10, 11, 12}};
}

TEST_CASE_METHOD(Bench, "matrices load at their rows") {
  const Floats twelve{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};
  const Mtx33 nine{{9, 8, 7}, {6, 5, 4}, {3, 2, 1}};
  GX_LoadPosMtxImm(counting_matrix, GX_PNMTX1);
  GX_LoadNrmMtxImm(counting_matrix, GX_PNMTX1);
  GX_LoadNrmMtxImm3x3(nine, GX_PNMTX2);
  GX_LoadTexMtxImm(counting_matrix, GX_TEXMTX0, GX_MTX2x4);
  GX_LoadTexMtxImm(counting_matrix, GX_DTTMTX1, GX_MTX3x4);
  CHECK(xf_floats(12, 12) == twelve);
  CHECK(xf_floats(0x409, 9) == Floats{1, 2, 3, 5, 6, 7, 9, 10, 11});
  CHECK(xf_floats(0x412, 9) == Floats{9, 8, 7, 6, 5, 4, 3, 2, 1});
  CHECK(xf_floats(120, 9) == Floats{1, 2, 3, 4, 5, 6, 7, 8, 0});
  CHECK(xf_floats(0x50C, 12) == twelve);
  CHECK(sent([] { GX_SetCurrentMtx(GX_PNMTX2); }) ==
        "08303cf3cf06 10000010183cf3cf06 084000f3cf3c 100000101900f3cf3c");
}

TEST_CASE_METHOD(Bench, "indexed loads name their array, index, length and place") {
  CHECK(sent([] { GX_LoadPosMtxIdx(0x102, GX_PNMTX1); }) == "200102b00c");
  CHECK(sent([] { GX_LoadNrmMtxIdx3x3(1, GX_PNMTX1); }) == "2800018409");
  CHECK(sent([] { GX_LoadTexMtxIdx(2, GX_TEXMTX0, GX_MTX2x4); }) == "3000027078");
  CHECK(sent([] { GX_LoadLightObjIdx(3, GX_LIGHT2); }) == "380003f620");
}

TEST_CASE_METHOD(Bench, "the projection and the viewport") {
  const Mtx44 matrix{{1, 2, 3, 4}, {5, 6, 7, 8}, {9, 10, 11, 12}, {}};
  GX_LoadProjectionMtx(matrix, GX_PERSPECTIVE);
  CHECK(xf_floats(0x1020, 7) == Floats{1, 3, 6, 7, 11, 12, 0});
  GX_LoadProjectionMtx(matrix, GX_ORTHOGRAPHIC);
  CHECK(xf_floats(0x1020, 6) == Floats{1, 4, 6, 8, 11, 12});
  CHECK(xf(0x1026) == 1);
  GX_SetViewport(10, 20, 100, 50, 0, 1);
  CHECK(xf_floats(0x101A, 6) == Floats{50, -25, 16777215, 402, 387, 16777215});
  GX_SetViewportJitter(10, 20, 100, 50, 0, 1, 0);
  CHECK(xf_floats(0x101E, 1) == Floats{386.5F});
}

TEST_CASE_METHOD(Bench, "coordinate generation") {
  GX_SetNumTexGens(5);
  GX_SetTexCoordGen(GX_TEXCOORD0, GX_TG_MTX3x4, GX_TG_NRM, GX_TEXMTX1);
  GX_SetTexCoordGen(GX_TEXCOORD1, GX_TG_MTX2x4, GX_TG_TANGENT, GX_IDENTITY);
  GX_SetTexCoordGen(GX_TEXCOORD2, GX_TG_BUMP3, GX_TG_TEXCOORD1, GX_IDENTITY);
  GX_SetTexCoordGen(GX_TEXCOORD3, GX_TG_SRTG, GX_TG_COLOR1, GX_IDENTITY);
  GX_SetTexCoordGen2(GX_TEXCOORD4, GX_TG_MTX2x4, GX_TG_TEX7, GX_TEXMTX0, GX_TRUE, GX_DTTMTX2);
  CHECK(xf(0x103F) == 5);
  CHECK((bp(0x00) & 0xF) == 5);
  CHECK(std::vector{xf(0x1040), xf(0x1041), xf(0x1042), xf(0x1043), xf(0x1044)} ==
        std::vector<u32>{0x86, 0x204, 0x1'9290, 0x130, 0x600});
  CHECK(xf(0x1054) == 0x106);
  CHECK(cp(0x30) == 0x3CF3'C840);
  CHECK(xf(0x1019) == 0xF3'CF1E);
}

TEST_CASE_METHOD(Bench, "the rasteriser's registers") {
  CHECK(sent([] { GX_SetScissor(1, 2, 10, 20); }) == "6120157158 612116016b");
  CHECK(sent([] { GX_SetScissorBoxOffset(0, -242); }) == "615900c8ab");
  CHECK(sent([] {
          GX_SetLineWidth(12, GX_TO_HALF);
          GX_SetPointSize(24, GX_TO_ONE);
        }) == "612204060c 61222c180c");
  CHECK(sent([] { GX_SetCullMode(GX_CULL_FRONT); }) == "6100008001");
  CHECK(sent([] { GX_SetCoPlanar(GX_TRUE); }) == "61fe080000 6100084001");
  CHECK(sent([] { GX_SetClipMode(GX_CLIP_DISABLE); }) == "100000100500000001");
  GX_SetTexCoordScaleManually(GX_TEXCOORD0, GX_TRUE, 64, 32);
  GX_SetTexCoordBias(GX_TEXCOORD0, GX_TRUE, GX_FALSE);
  GX_SetTexCoordCylWrap(GX_TEXCOORD0, GX_FALSE, GX_TRUE);
  GX_EnableTexOffsets(GX_TEXCOORD0, GX_FALSE, GX_TRUE);
  CHECK(bp(0x30) == 0x9'003F);
  CHECK(bp(0x31) == 0x2'001F);
}

TEST_CASE_METHOD(Bench, "a channel's colour and alpha are set apart or together") {
  GX_SetNumChans(2);
  GX_SetChanCtrl(GX_COLOR0, GX_TRUE, GX_SRC_VTX, GX_SRC_REG, GX_LIGHT0 | GX_LIGHT7, GX_DF_CLAMP,
                 GX_AF_SPOT);
  GX_SetChanCtrl(GX_COLOR1A1, GX_TRUE, GX_SRC_REG, GX_SRC_VTX, GX_LIGHT1, GX_DF_CLAMP, GX_AF_SPEC);
  GX_SetChanAmbColor(GX_COLOR1A1, {1, 2, 3, 4});
  GX_SetChanMatColor(GX_COLOR0, {1, 2, 3, 4});
  GX_SetChanMatColor(GX_ALPHA1, {1, 2, 3, 4});
  const std::vector words(&registers().xf[0x1009], &registers().xf[0x1012]);
  CHECK(words ==
        std::vector<u32>{2, 0, 0x0102'0304, 0x0102'03FF, 0xFFFF'FF04, 0x4746, 0x20B, 0x401, 0x20B});
}

TEST_CASE_METHOD(Bench, "a light loads as sixteen words") {
  GXLightObj light{};
  const guVector place{1, 2, 3};
  GX_InitLightColor(&light, {1, 2, 3, 4});
  GX_InitLightAttn(&light, 1, 2, 3, 4, 5, 6);
  GX_InitLightPosv(&light, &place);
  GX_InitLightDir(&light, 4, 5, 6);
  GX_LoadLightObj(&light, GX_LIGHT3);
  CHECK(xf(0x633) == 0x0102'0304);
  CHECK(xf_floats(0x634, 12) == Floats{1, 2, 3, 4, 5, 6, 1, 2, 3, -4, -5, -6});
  GX_InitLightShininess(&light, 8);
  GX_InitSpecularDirHA(&light, 0, 0, -1, 1, 0, 0);
  GX_LoadLightObj(&light, GX_LIGHT0);
  CHECK(xf_floats(0x604, 12) == Floats{0, 0, 1, 4, 0, -3, 0, 0, 1e18F, 1, 0, 0});
  GX_InitSpecularDir(&light, -1, 0, 0);
  CHECK(light.direction.x == Approx(std::sqrt(0.5)));
  CHECK(light.direction.z == Approx(std::sqrt(0.5)));
  GX_InitLightAttnA(&light, 7, 0, 0);
  GX_InitLightAttnK(&light, 8, 0, 0);
  CHECK(Floats{light.angle.x, light.distance.x} == Floats{7, 8});
}

TEST_CASE_METHOD(Bench, "the parts of a light that are never set load as zeros") {
  GXLightObj light;
  std::memset(&light, 0x5A, sizeof light);
  GX_InitLightPos(&light, 1, 2, 3);
  GX_LoadLightObj(&light, GX_LIGHT0);
  CHECK(xf_floats(0x600, 16) == Floats{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 3, 0, 0, 0});
}

TEST_CASE_METHOD(Bench, "attenuation passes through the points that define it") {
  const auto at = [](guVector terms, double x) { return terms.x + terms.y * x + terms.z * x * x; };
  GXLightObj light{};
  for (const u8 falloff : std::array<u8, 3>{GX_DA_GENTLE, GX_DA_MEDIUM, GX_DA_STEEP}) {
    GX_InitLightDistAttn(&light, 20, 0.25F, falloff);
    CHECK(at(light.distance, 0) == 1);
    CHECK(at(light.distance, 20) == Approx(4));
  }
  // The brightness at a cut-off of 60 degrees, and on the axis.
  for (const auto& [shape, edge, axis] : {std::tuple<u8, int, int>{GX_SP_OFF, 1, 1},
                                          {GX_SP_FLAT, 0, 500},
                                          {GX_SP_COS, 0, 1},
                                          {GX_SP_COS2, 0, 1},

                                          {GX_SP_RING1, 0, 0},
                                          {GX_SP_RING2, 1, -1}}) {
    GX_InitLightSpot(&light, 60, shape);
    CHECK(at(light.angle, 0.5) == Approx(edge).margin(1e-3));
    CHECK(at(light.angle, 1) == Approx(axis).margin(1e-3));
  }
}

}  // namespace vaquita::test
