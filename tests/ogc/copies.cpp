#include "ogc/bench.hpp"

namespace vaquita::test {

TEST_CASE_METHOD(Bench, "the settings of a copy") {
  CHECK(sent([] {
          GX_SetCopyClear({1, 2, 3, 4}, 0x56789A);
        }) == "614f000401 6150000203 615156789a");
  CHECK(sent([] {
          GX_SetCopyFilter(GX_TRUE, TVNtsc480IntAa.sample_pattern, GX_TRUE, TVNtsc480IntAa.vfilter);
        }) == "6101a36923 6102a36923 6103a96329 6104a96329 615340c204 615400420c");
}

TEST_CASE_METHOD(Bench, "a clearing display copy puts depth and blending aside") {
  GX_SetBlendMode(GX_BM_BLEND, GX_BL_SRCALPHA, GX_BL_INVSRCALPHA, GX_LO_CLEAR);
  GX_SetDispCopySrc(2, 4, 320, 240);
  GX_SetDispCopyDst(320, 480);
  GX_SetDispCopyGamma(GX_GM_2_2);
  GX_SetDispCopyFrame2Field(GX_COPY_INTLC_ODD);
  GX_SetCopyClamp(GX_CLAMP_BOTTOM);
  // libogc counts the lines of a source a quarter as high.
  CHECK(GX_SetDispCopyYScale(2) == 119);
  CHECK(bp(0x4E) == 128);
  CHECK(sent([] { GX_CopyDisp(nullptr, GX_TRUE); }) ==
        "614000001f 61410004bc 6143000000 6149001002 614a03bd3f 614d000014 614b000000 6152007d02 "
        "6140000017 61410004bd 6143000040");
}

TEST_CASE_METHOD(Bench, "the vertical scale is the first that libogc expects to be enough") {
  CHECK(GX_GetYScaleFactor(480, 480) == 479 / 480.0F);
  CHECK(GX_GetYScaleFactor(480, 576) == 1.2F);
  CHECK(printed.empty());
  CHECK_THROWS_WITH(GX_GetYScaleFactor(480, 1025), ContainsSubstring("would hang"));
}

TEST_CASE_METHOD(Bench, "the formats of texture copies") {
  const auto copy = [](u32 format, u8 halve) {
    return sent([&] {
      GX_SetTexCopySrc(0, 0, 16, 16);
      GX_SetTexCopyDst(16, 16, format, halve);
      GX_CopyTex(nullptr, GX_FALSE);
    });
  };
  CHECK(copy(GX_TF_RGBA8, GX_TRUE) == "6149000000 614a003c0f 614d000008 614b000000 6152010260");
  CHECK_THAT(copy(GX_TF_I4, GX_FALSE), ContainsSubstring("614d000002 614b000000 6152018000"));
  CHECK_THAT(copy(GX_CTF_G8, GX_FALSE), ContainsSubstring("614d000002 614b000000 6152010018"));
  CHECK(copy(GX_TF_Z16, GX_FALSE) ==
        "6143000003 6149000000 614a003c0f 614d000004 614b000000 6152010038 6143000040");
}

TEST_CASE_METHOD(Bench, "a copy reaches host memory, and is sampled without being recorded") {
  use_flat_color();
  square(16, 0x0000FFFF);
  const GpuBytes texels(16 * 16 * 2, std::nullopt);
  GX_SetTexCopySrc(0, 0, 16, 16);
  GX_SetTexCopyDst(16, 16, GX_TF_RGB565, GX_FALSE);
  GX_CopyTex(texels.data(), GX_TRUE);
  GX_PixModeSync();
  CHECK(pixel() == Rgba8{64, 64, 64});
  GXTexObj texture;
  GX_InitTexObj(&texture, texels.data(), 16, 16, GX_TF_RGB565, GX_CLAMP, GX_CLAMP, GX_FALSE);
  textured_square(texture);
  GX_DrawDone();
  CHECK(read_big_endian<2>(&texels[510]) == 0x001F);
  CHECK(pixel() == pure_blue);
  show();
  CHECK(frames[0].updates.empty());
  CHECK(printed.empty());
}

TEST_CASE_METHOD(Bench, "two copies into one framebuffer make one picture") {
  use_flat_color();
  auto* bytes = static_cast<u8*>(framebuffer.get());
  GX_SetDispCopySrc(0, 0, 640, 240);
  square(640, 0xFFFFFFFF);
  GX_CopyDisp(bytes, GX_FALSE);
  square(640, 0x000000FF);
  GX_CopyDisp(bytes + 240 * 1280, GX_FALSE);
  CHECK(console.gx.bridge.player().picture()->height == 480);
  CHECK(std::vector<int>{bytes[0], bytes[1], bytes[480 * 1280 - 2]} == std::vector{235, 128, 16});
  CHECK(bp(bp::ScissorOffset::slot.base) == pack(bp::ScissorOffset{171, 171}));
}

TEST_CASE_METHOD(Bench, "two short framebuffers that lie back to back are shown in turn") {
  VIDEO_Configure(&TVNtsc240Ds);
  const u32 size = VIDEO_GetFrameBufferSize(&TVNtsc240Ds);
  std::vector<u8> both(2 * size);
  GX_SetDispCopySrc(0, 0, 640, 240);
  for (u8* buffer : {both.data(), both.data() + size}) {
    VIDEO_SetNextFramebuffer(buffer);
    GX_CopyDisp(buffer, GX_FALSE);
    CHECK(console.gx.bridge.player().picture()->height == 240);
  }
}

TEST_CASE_METHOD(Bench, "overscan trims a mode on every side") {
  GXRModeObj mode = TVNtsc480IntDf;
  GX_AdjustForOverscan(&mode, &mode, 16, 8);
  CHECK(std::vector<int>{mode.fbWidth, mode.efbHeight, mode.xfbHeight, mode.viXOrigin,
                         mode.viYOrigin, mode.viWidth,
                         mode.viHeight} == std::vector{608, 464, 464, 56, 8, 608, 464});
}

}  // namespace vaquita::test
