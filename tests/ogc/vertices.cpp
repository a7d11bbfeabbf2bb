#include "ogc/bench.hpp"

namespace vaquita::test {

TEST_CASE_METHOD(Bench, "the vertex descriptor goes to CP, and its counts to XF") {
  const GXVtxDesc wanted[] = {{GX_VA_PTNMTXIDX, GX_DIRECT}, {GX_VA_TEX1MTXIDX, GX_DIRECT},
                              {GX_VA_POS, GX_INDEX16},      {GX_VA_NBT, GX_INDEX8},
                              {GX_VA_CLR1, GX_DIRECT},      {GX_VA_TEX7, GX_INDEX8},
                              {GX_VA_NULL, GX_NONE}};
  CHECK(sent([&] { GX_SetVtxDescv(wanted); }) == "085000009605 086000008000 100000100800000019");
  GX_SetVtxDescv(wanted);
  GXVtxDesc read[GX_MAX_VTXDESC_LISTSIZE];
  GX_GetVtxDescv(read);
  CHECK(std::memcmp(read, wanted, sizeof wanted) == 0);
  GX_ClearVtxDesc();
  CHECK(cp(0x50) + cp(0x60) + xf(0x1008) == 0);
  CHECK(sent(GX_InvVtxCache) == "48");
}

TEST_CASE_METHOD(Bench, "attribute formats fill the three words of a VAT") {
  const GXVtxAttrFmt formats[] = {
      {GX_VA_POS, GX_POS_XYZ, GX_S16, 5},     {GX_VA_NBT, GX_NRM_NBT3, GX_S8, 0},
      {GX_VA_CLR1, GX_CLR_RGBA, GX_RGBA6, 0}, {GX_VA_TEX4, GX_TEX_ST, GX_U16, 9},
      {GX_VA_TEX7, GX_TEX_S, GX_F32, 0},      {GX_VA_NULL, 0, 0, 0}};
  GX_SetVtxAttrFmtv(GX_VTXFMT3, formats);
  CHECK(cp(0x73) == 0xC012'0657);
  CHECK(cp(0x83) == 0xA800'0000);
  CHECK(cp(0x93) == 0x0400'0009);
}

TEST_CASE_METHOD(Bench, "each vertex call writes its numbers in the console's byte order") {
  const auto written = [](const std::function<void()>& calls) {
    std::array<u8, 128> bytes{};
    CHECK(GX_RedirectWriteGatherPipe(bytes.data()) == wgPipe);
    calls();
    wgPipe->U8 = 0xEE;
    GX_RestoreWriteGatherPipe();
    std::string text;
    for (const u8* byte = bytes.data(); *byte != 0xEE; ++byte) text += fmt::format("{:02x}", *byte);
    return text;
  };
  CHECK(written([] {
          GX_Position3f32(1, 2, -1);
          GX_Position2f32(0.5F, 2);
        }) == "3f80000040000000bf8000003f00000040000000");
  CHECK(written([] {
          GX_Position3u16(1, 2, 0x304);
          GX_Position3s16(-1, 2, 3);
          GX_Position2u16(4, 5);
          GX_Position2s16(6, -2);
        }) == "000100020304ffff00020003000400050006fffe");
  CHECK(written([] {
          GX_Position3u8(1, 2, 3);
          GX_Position3s8(-1, 4, 5);
          GX_Position2u8(6, 7);
          GX_Position2s8(8, -2);
        }) == "010203ff0405060708fe");
  CHECK(written([] {
          GX_Normal3f32(0, 1, 2);
          GX_Normal3s16(1, 2, -1);
          GX_Normal3s8(3, 4, -2);
        }) == "000000003f8000004000000000010002ffff0304fe");
  CHECK(written([] {
          GX_Color4u8(1, 2, 3, 4);
          GX_Color3u8(5, 6, 7);
          GX_Color3f32(1, 0.5F, 0);
          GX_Color1u32(0x0A0B0C0D);
          GX_Color1u16(0xF801);
        }) == "01020304050607ff7f000a0b0c0df801");
  CHECK(written([] {
          GX_TexCoord2f32(1, 2);
          GX_TexCoord2u16(1, 2);
          GX_TexCoord2s16(3, -1);
          GX_TexCoord2u8(4, 5);
          GX_TexCoord2s8(6, -2);
        }) == "3f80000040000000000100020003ffff040506fe");
  CHECK(written([] {
          GX_TexCoord1f32(1);
          GX_TexCoord1u16(1);
          GX_TexCoord1s16(-1);
          GX_TexCoord1u8(2);
          GX_TexCoord1s8(-2);
        }) == "3f8000000001ffff02fe");
  CHECK(written([] {
          GX_MatrixIndex1x8(3);
          GX_Position1x8(1);
          GX_Normal1x8(2);
          GX_Color1x8(3);
          GX_TexCoord1x8(4);
          GX_Position1x16(0x105);
          GX_Normal1x16(6);
          GX_Color1x16(7);
          GX_TexCoord1x16(8);
        }) == "03010203040105000600070008");
  CHECK(written([] {
          wgPipe->S8 = -1;
          wgPipe->U16 = 0x102;
          wgPipe->S16 = -2;
          wgPipe->U32 = 0x3040506;
          wgPipe->S32 = -3;
          wgPipe->F32 = 1;
        }) == "ff0102fffe03040506fffffffd3f800000");
}

TEST_CASE_METHOD(Bench, "a draw is its opcode, its count and its vertices") {
  use_flat_color();
  CHECK(sent([] {
          GX_Begin(GX_POINTS, GX_VTXFMT0, 1);
          GX_Position2f32(1, 2);
          GX_Color4u8(1, 2, 3, 4);
          GX_End();
        }) == "b800013f8000004000000001020304");
  CHECK(sent([] { (GX_Begin)(GX_TRIANGLEFAN, GX_VTXFMT5, 0); }) == "a50000");
}

TEST_CASE_METHOD(Bench, "what adds up on a console is drawn without a word") {
  use_flat_color();
  const std::string style = GENERATE("pipe", "raw draw", "no end", "early ends", "borrowed calls");
  CAPTURE(style);
  if (style == "raw draw") {
    GX_Flush();
    wgPipe->U8 = GX_TRIANGLES;
    wgPipe->U16 = 3;
  } else {
    GX_Begin(GX_TRIANGLES, GX_VTXFMT0, 3);
  }
  for (const auto& [x, y] : {std::pair(0.0F, 0.0F), {40, 0}, {0, 40}}) {
    if (style == "pipe") {
      wgPipe->F32 = x;
      wgPipe->F32 = y;
    } else if (style == "borrowed calls") {
      GX_TexCoord2f32(x, y);
    } else {
      GX_Position2f32(x, y);
    }
    GX_Color1u32(0x00FF00FF);
    if (style == "early ends") GX_End();
  }
  if (style != "no end") GX_End();
  CHECK(pixel() == pure_green);
  CHECK(printed.empty());
}

TEST_CASE_METHOD(Bench, "a display list draws when called, in the format of that moment") {
  alignas(32) std::array<u8, 128> list{};
  GX_BeginDispList(list.data(), list.size());
  square(16, 0xFF0000FF);
  const u32 size = GX_EndDispList();
  CHECK(size == 64);
  CHECK(pixel() == pure_black);
  use_flat_color();
  GX_CallDispList(list.data(), size);
  CHECK(pixel() == pure_red);
  CHECK(printed.empty());
  show();
}

TEST_CASE_METHOD(Bench, "a list ends with the NOPs that push it out of the pipe") {
  alignas(32) std::array<u8, 160> list{};
  const auto size_of_list = [&](int commands, bool flushed) {
    GX_BeginDispList(list.data(), list.size());
    for (int command = 0; command < commands; ++command) GX_InvVtxCache();
    if (flushed) GX_Flush();
    return GX_EndDispList();
  };
  CHECK(std::array{size_of_list(0, false), size_of_list(31, false), size_of_list(32, false),
                   size_of_list(32, true)} == std::array<u32, 4>{32, 32, 64, 96});
}

TEST_CASE_METHOD(Bench, "recording a list leaves the library's state alone, unless told") {
  const bool keep = GENERATE(true, false);
  GX_SetMisc(GX_MT_DL_SAVE_CTX, keep);
  sent([] { GX_SetDither(GX_FALSE); });
  CHECK(sent([] { GX_SetColorUpdate(GX_TRUE); }) == (keep ? "61410004bc" : "61410004b8"));
}

}  // namespace vaquita::test
