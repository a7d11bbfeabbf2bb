#include "ogc/bench.hpp"

namespace vaquita::test {

TEST_CASE("objects are as large as libogc's") {
  CHECK(std::array{sizeof(GXTexObj), sizeof(GXTlutObj), sizeof(GXTexRegion), sizeof(GXTlutRegion),
                   sizeof(GXLightObj), sizeof(GXFifoObj),
                   sizeof(GXRModeObj)} == std::array<std::size_t, 7>{32, 12, 16, 16, 64, 128, 60});
}

TEST_CASE_METHOD(Bench, "a texture takes whole tiles, as libogc counts them") {
  CHECK(GX_GetTexBufferSize(9, 9, GX_TF_I4, GX_FALSE, 0) == 4 * 32);
  CHECK(GX_GetTexBufferSize(16, 8, GX_TF_CI8, GX_FALSE, 0) == 256);
  CHECK(GX_GetTexBufferSize(8, 8, GX_TF_Z24X8, GX_FALSE, 0) == 256);
  CHECK(GX_GetTexBufferSize(8, 8, GX_CTF_RG8, GX_FALSE, 0) == 64);
  CHECK(GX_GetTexBufferSize(8, 8, GX_TF_RGBA8, GX_TRUE, 2) == 256 + 64);
  CHECK(GX_GetTexBufferSize(8, 8, GX_TF_RGBA8, GX_TRUE, 11) == 256 + 3 * 64);
}

TEST_CASE_METHOD(Bench, "a texel that only a later stage reads reaches the GPU") {
  alignas(32) std::array<u8, 32> texels{};
  texels.fill(200);
  DCFlushRange(texels.data(), texels.size());
  GXTexObj texture;
  GX_InitTexObj(&texture, texels.data(), 8, 4, GX_TF_I8, GX_CLAMP, GX_CLAMP, GX_FALSE);
  textured_square(GXTexObj{});

  // Stage 0 looks the texel up and ignores it. Stage 1 has no look-up, and so gets that texel.
  GX_LoadTexObj(&texture, GX_TEXMAP0);
  GX_SetNumTevStages(2);
  GX_SetTevOp(GX_TEVSTAGE0, GX_PASSCLR);
  GX_SetTevOrder(GX_TEVSTAGE1, GX_TEXCOORDNULL, GX_TEXMAP_NULL, GX_COLOR0A0);
  GX_SetTevOp(GX_TEVSTAGE1, GX_REPLACE);
  square(16, 0);
  CHECK(pixel() == Rgba8{200, 200, 200});
}

TEST_CASE_METHOD(Bench, "MakeTexture565 tiles host words, from rows that are 512 pixels apart") {
  std::vector<u16> rows(512 * 8);
  rows[6 * 512 + 5] = 0xF800;
  std::vector<u8> texels(2 * 8 * 8);
  MakeTexture565(rows.data(), texels.data(), 8, 8);
  Image expected(8, 8, pure_black);
  expected.at(5, 6) = pure_red;
  CHECK(decode_texture({TextureFormat::rgb565, 8, 8}, 0, texels) == expected);
}

TEST_CASE_METHOD(Bench, "a texture object gives back what it was given") {
  std::array<u8, 2> memory{};
  GXTexObj texture;
  GX_InitTexObj(&texture, nullptr, 100, 1024, GX_TF_Z16, GX_CLAMP, GX_CLAMP, GX_TRUE);
  GX_InitTexObjData(&texture, &memory[0]);
  GX_InitTexObjUserData(&texture, &memory[1]);
  GX_InitTexObjWrapMode(&texture, GX_MIRROR, GX_REPEAT);
  GX_InitTexObjFilterMode(&texture, GX_NEAR_MIP_LIN, GX_NEAR);
  GX_InitTexObjMinLOD(&texture, 1.5F);
  GX_InitTexObjMaxLOD(&texture, 20);
  CHECK(MEM_PHYSICAL_TO_K0(GX_GetTexObjData(&texture)) == &memory[0]);
  CHECK(GX_GetTexObjUserData(&texture) == &memory[1]);
  const std::vector<u32> expected{100, 1024, GX_TF_Z16, GX_MIRROR, GX_REPEAT, GX_TRUE};
  CHECK(std::vector<u32>{GX_GetTexObjWidth(&texture), GX_GetTexObjHeight(&texture),
                         GX_GetTexObjFmt(&texture), GX_GetTexObjWrapS(&texture),
                         GX_GetTexObjWrapT(&texture), GX_GetTexObjMipMap(&texture)} == expected);
  void* texels = nullptr;
  std::array<u16, 2> size{};
  std::array<u8, 4> rest{};
  GX_GetTexObjAll(&texture, &texels, &size[0], &size[1], &rest[0], &rest[1], &rest[2], &rest[3]);
  CHECK(std::vector<u32>{size[0], size[1], rest[0], rest[1], rest[2], rest[3]} == expected);
  Floats lods(2);
  GX_GetTexObjLOD(&texture, &lods[0], &lods[1]);
  CHECK(lods == Floats{1.5F, 10});
  GX_GetTexObjFilterMode(&texture, &rest[0], &rest[1]);
  CHECK(std::vector<int>{rest[0], rest[1]} == std::vector{GX_NEAR_MIP_LIN, GX_NEAR});
}

TEST_CASE_METHOD(Bench, "loading a texture writes its map, and scales its coordinate") {
  GXTexObj texture;
  GX_InitTexObj(&texture, nullptr, 64, 32, GX_TF_CMPR, GX_REPEAT, GX_MIRROR, GX_FALSE);
  CHECK(sent([&] { GX_LoadTexObj(&texture, GX_TEXMAP0); }) ==
        "6180000099 6184000000 6188e07c3f 618c0d8000 61900d8400 6194000000 613001003f 613100001f");
  GX_InitTexObjLOD(&texture, GX_LIN_MIP_LIN, GX_NEAR, 1, 3, -1, GX_TRUE, GX_FALSE, GX_ANISO_4);
  GX_LoadTexObj(&texture, GX_TEXMAP5);
  CHECK(std::vector{bp(0xA1), bp(0xA5), bp(0xAD)} ==
        std::vector<u32>{0x31'C1C9, 0x3010, 0x0D'A800});
  GX_InitTexObjLODBias(&texture, 4);
  GX_InitTexObjBiasClamp(&texture, GX_FALSE);
  GX_InitTexObjEdgeLOD(&texture, GX_TRUE);
  GX_InitTexObjMaxAniso(&texture, GX_ANISO_2);
  GX_LoadTexObj(&texture, GX_TEXMAP5);
  CHECK(bp(0xA1) == 0x08'FEC9);
}

TEST_CASE_METHOD(Bench, "invalidation and regions") {
  CHECK(sent(GX_InvalidateTexAll) == "610f000000 6166001000 6166001100 610f000000");
  CHECK(sent(GX_TexModeSync) == "6163000000");
  static GXTexRegion region;
  GX_InitTexCacheRegion(&region, GX_FALSE, 0x2'0000, GX_TEXCACHE_128K, 0x8'8000, GX_TEXCACHE_32K);
  CHECK(sent([] { GX_InvalidateTexRegion(&region); }) ==
        "610f000000 6166000c40 6166000910 610f000000");
  CHECK(GX_SetTexRegionCallback([](GXTexObj*, u8) { return &region; }) != nullptr);
  const GXTexObj texture{};
  GX_LoadTexObj(&texture, GX_TEXMAP1);
  CHECK(std::vector{bp(0x8D), bp(0x91)} == std::vector<u32>{0x12'1000, 0x0D'C400});
}

TEST_CASE_METHOD(Bench, "an indexed texture is drawn through its palette") {
  alignas(32) static constexpr std::array<u8, 32> entries{0, 0, 0x07, 0xE0};
  vaquita_declare_words(entries.data(), entries.size(), 1);
  alignas(32) std::array<u8, 32> indices{};
  indices.fill(0x11);
  DCFlushRange(indices.data(), indices.size());
  const bool own_region = GENERATE(false, true);
  static GXTlutRegion region;
  GX_InitTlutRegion(&region, 0x9'0000, GX_TLUT_16);
  if (own_region) GX_SetTlutRegionCallback([](u32) { return &region; });

  GXTlutObj palette;
  GX_InitTlutObj(&palette, entries.data(), GX_TL_RGB565, 16);
  GX_LoadTlut(&palette, GX_TLUT2);
  CHECK(bp(0x65) == (own_region ? 0x480 : 0x4220));
  GXTexObj texture;
  GX_InitTexObjCI(&texture, indices.data(), 8, 8, GX_TF_CI4, GX_CLAMP, GX_CLAMP, GX_FALSE,
                  GX_TLUT0);
  GX_InitTexObjTlut(&texture, GX_TLUT2);
  textured_square(texture);
  CHECK(pixel() == pure_green);
  CHECK(printed.empty());
  show();
}

TEST_CASE_METHOD(Bench, "a preloaded texture is drawn from TMEM") {
  const auto format = GENERATE(TextureFormat::rgb565, TextureFormat::cmpr);
  alignas(32) std::array<u8, 1024> texels{};
  std::ranges::copy(encode_texture(Image{32, 16, pure_red}, format).texels, texels.begin());
  DCFlushRange(texels.data(), texels.size());
  GXTexObj texture;
  GX_InitTexObj(&texture, texels.data(), 32, 16, static_cast<u8>(format), GX_CLAMP, GX_CLAMP,
                GX_FALSE);
  GXTexRegion region;
  GX_InitTexPreloadRegion(&region, 0x4'0000, 0x8000, 0xB'0000, 0x8000);
  GX_PreloadEntireTexture(&texture, &region);
  GX_DrawDone();
  texels.fill(0);
  GX_LoadTexObjPreloaded(&texture, &region, GX_TEXMAP0);
  textured_square({});
  CHECK(pixel() == pure_red);
  show();
}

TEST_CASE_METHOD(Bench, "a mipmap is preloaded as libogc does it, but not past its last level") {
  alignas(32) static constexpr std::array<u8, 160> texels{};
  GXTexObj texture;
  GX_InitTexObj(&texture, texels.data(), 8, 8, GX_TF_RGB565, GX_CLAMP, GX_CLAMP, GX_TRUE);
  GX_InitTexObjMaxLOD(&texture, 1);
  GXTexRegion region;
  GX_InitTexPreloadRegion(&region, 0, 0x8000, 0x8'0000, 0x8000);
  const std::string commands = sent([&] { GX_PreloadEntireTexture(&texture, &region); });
  for (const char* level : {"6161000000 6162004000 6163010004", "6161000004 6162004000 6163010001",
                            "6161004001 6162000004 6163010000"}) {
    CHECK_THAT(commands, ContainsSubstring(level));
  }
}

TEST_CASE_METHOD(Bench, "a GameCube's libogc takes cache regions in turn") {
  vaquita_init_gx(true, GX_GetFifoBase(&console.gx.first_fifo), GX_FIFO_MINSIZE);
  const GXTexObj texture{};
  GX_LoadTexObj(&texture, GX_TEXMAP0);
  GX_LoadTexObj(&texture, GX_TEXMAP0);
  GX_SetNumIndStages(2);
  GX_SetIndTexOrder(GX_INDTEXSTAGE1, GX_TEXCOORD2, GX_TEXMAP5);
  CHECK(std::vector{bp(0x8C), bp(0x90), bp(0x0F)} == std::vector<u32>{0x0D'8400, 0x0D'C400, 0x21});
}

}  // namespace vaquita::test
