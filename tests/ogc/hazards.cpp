#include "ogc/bench.hpp"

namespace vaquita::test {

namespace {

/// Draws a point in the first colour of an array.
void point_from(const void* colors) {
  Bench::use_flat_color();
  GX_SetVtxDesc(GX_VA_CLR0, GX_INDEX8);
  GX_SetArray(GX_VA_CLR0, colors, 4);
  GX_InvVtxCache();
  GX_Begin(GX_POINTS, GX_VTXFMT0, 1);
  GX_Position2f32(8.5F, 8.5F);
  GX_Color1x8(0);
  GX_End();
}

void green_triangle_by(u32 announced, const std::function<void(f32 x, f32 y)>& vertex) {
  GX_Begin(GX_TRIANGLES, GX_VTXFMT0, announced);
  vertex(0, 0);
  vertex(40, 0);
  vertex(0, 40);
  GX_End();
}

}  // namespace

TEST_CASE_METHOD(Bench,
                 "a wrong count is reported once, with its line, and the vertices are drawn") {
  use_flat_color();
  const u32 announced = GENERATE(2, 4, 6);
  const int line = __LINE__ + 2;
  for (int repeat = 0; repeat < 2; ++repeat) {
    GX_Begin(GX_TRIANGLES, GX_VTXFMT0, announced);
    for (const f32 corner : {0.0F, 1.0F, 2.0F}) {
      GX_Position2f32(corner == 1 ? 40 : 0, corner == 2 ? 40 : 0);
      GX_Color1u32(0x00FF00FF);
    }
    GX_End();
  }
  CHECK(pixel() == pure_green);
  REQUIRE(rules() == Rules{"vertex-count"});
  CHECK_THAT(printed[0],
             ContainsSubstring(fmt::format(
                 "hazards.cpp:{}: error: GX_Begin announces {} vertices, but 3", line, announced)));
}

TEST_CASE_METHOD(Bench, "vertices in the wrong format are converted") {
  use_flat_color();
  SECTION("too many components, and too few") {
    green_triangle_by(3, [](f32 x, f32 y) {
      GX_Position3f32(x, y, 0);
      GX_Color3u8(0, 255, 0);
    });
  }
  SECTION("floats for fixed point, and another kind of colour") {
    GX_SetVtxAttrFmt(GX_VTXFMT0, GX_VA_POS, GX_POS_XYZ, GX_S16, 4);
    GX_SetVtxAttrFmt(GX_VTXFMT0, GX_VA_CLR0, GX_CLR_RGBA, GX_RGBA4, 0);
    green_triangle_by(3, [](f32 x, f32 y) {
      GX_Position2f32(x, y);
      GX_Color1u32(0x00FF00FF);
    });
  }
  SECTION("the wrong order") {
    green_triangle_by(3, [](f32 x, f32 y) {
      GX_Color1u32(0x00FF00FF);
      GX_Position2f32(x, y);
    });
  }
  SECTION("an attribute too many") {
    green_triangle_by(3, [](f32 x, f32 y) {
      GX_Position2f32(x, y);
      GX_Color1u32(0x00FF00FF);
      GX_TexCoord2f32(0, 0);
    });
  }
  SECTION("a colour for the first vertex only") {
    green_triangle_by(3, [](f32 x, f32 y) {
      GX_Position2f32(x, y);
      if (x + y == 0) GX_Color1u32(0x00FF00FF);
    });
  }
  CHECK(pixel() == pure_green);
  CHECK(pixel(30, 30) == pure_black);
  CHECK(rules() == Rules{"vertex-format"});
}

TEST_CASE_METHOD(Bench, "a count over 65,535 is split, with no triangle lost or turned") {
  const u8 primitive = GENERATE(as<u8>{}, GX_TRIANGLES, GX_TRIANGLESTRIP, GX_TRIANGLEFAN);
  use_flat_color();
  GX_SetCullMode(GX_CULL_BACK);
  // Only the triangle that ends at vertex 65,537 has an area, and it runs clockwise.
  constexpr u32 count = 65'538;
  const u32 origin = primitive == GX_TRIANGLEFAN ? 0 : count - 3;
  const bool odd = primitive == GX_TRIANGLESTRIP;
  GX_Begin(primitive, GX_VTXFMT0, count);
  for (u32 vertex = 0; vertex < count; ++vertex) {
    const bool across = vertex == count - (odd ? 1 : 2);
    const bool down = vertex == count - (odd ? 2 : 1);
    const f32 rest = vertex == origin || primitive != GX_TRIANGLEFAN ? 0 : 40;
    GX_Position2f32(across ? 40 : down ? 0 : rest, down ? 40 : 0);
    GX_Color1u32(0x00FF00FF);
  }
  GX_End();
  CHECK(pixel() == pure_green);
  CHECK(rules() == Rules{"vertex-count-overflow"});
}

TEST_CASE_METHOD(Bench, "data must be flushed after it is written") {
  static std::array<u8, 4> initialised{0, 255, 0, 255};
  std::vector<u8> colors{0, 255, 0, 255};
  Rules expected;
  const void* array = colors.data();
  SECTION("never flushed") { expected = {"unflushed-data"}; }
  SECTION("flushed too early") {
    colors[1] = 0;
    DCFlushRange(array, 4);
    colors[1] = 255;
    expected = {"unflushed-data"};
  }
  SECTION("flushed, even far past its end") { DCStoreRange(array, 4096); }
  SECTION("uncached") { array = MEM_K0_TO_K1(array); }
  SECTION("part of the program") { array = initialised.data(); }
  point_from(array);
  CHECK(pixel() == pure_green);
  CHECK(rules() == expected);
}

TEST_CASE_METHOD(Bench, "memory must stay as it is until draw-done") {
  std::vector<u8> colors{0, 255, 0, 255};
  DCFlushRange(colors.data(), 4);
  point_from(colors.data());
  const bool waited = GENERATE(false, true);
  if (waited) GX_DrawDone();
  colors[0] = 255;
  GX_DrawDone();
  CHECK(pixel() == pure_green);
  CHECK(rules() == (waited ? Rules{} : Rules{"changed-before-draw-done"}));
}

TEST_CASE_METHOD(Bench, "a changed texture must be invalidated") {
  alignas(32) std::array<u8, 32> texels{};
  DCFlushRange(texels.data(), 32);
  GXTexObj texture;
  GX_InitTexObj(&texture, texels.data(), 8, 4, GX_TF_I8, GX_CLAMP, GX_CLAMP, GX_FALSE);
  textured_square(texture);
  GX_DrawDone();
  std::ranges::fill(texels, 0x80);
  DCFlushRangeNoSync(texels.data(), 32);
  const bool invalidated = GENERATE(false, true);
  if (invalidated) GX_InvalidateTexAll();
  textured_square(texture);
  CHECK(pixel().r == 0x80);
  CHECK(rules() == (invalidated ? Rules{} : Rules{"stale-texture"}));
}

TEST_CASE_METHOD(Bench, "a copy into the framebuffer on the screen is safe only at the retrace") {
  VIDEO_SetNextFramebuffer(framebuffer.get());
  VIDEO_SetBlack(false);
  VIDEO_Flush();
  VIDEO_WaitVSync();
  use_flat_color();
  square(16, 0);
  const bool waited = GENERATE(false, true);
  if (waited) VIDEO_WaitVSync();
  GX_CopyDisp(framebuffer.get(), GX_TRUE);
  CHECK(rules() == (waited ? Rules{} : Rules{"copy-to-displayed-xfb"}));
}

TEST_CASE_METHOD(Bench, "faults of display lists") {
  use_flat_color();
  alignas(32) std::array<u8, 96> list{};
  // The list has 64 bytes, and libogc takes an exact fit for an overflow.
  GX_BeginDispList(list.data(), 64);
  square(16, 0);
  CHECK(GX_EndDispList() == 0);
  GX_BeginDispList(list.data(), 96);
  square(16, 0);
  GX_EndDispList();
  GX_CallDispList(list.data(), 32);
  GX_BeginDispList(list.data(), 96);
  GX_CallDispList(list.data(), 32);
  GX_CallDispList(list.data(), GX_EndDispList());
  CHECK(rules() == Rules{"display-list-overflow", "unfinished-command", "changed-before-draw-done",
                         "nested-display-list"});
  CHECK_THROWS_AS(GX_EndDispList(), Error);
}

TEST_CASE_METHOD(Bench, "stray bytes and missing arrays are reported") {
  GX_Position2f32(0, 0);
  wgPipe->U8 = 0x18;
  GX_Flush();
  point_from(nullptr);
  CHECK(pixel(640, 0) == pure_black);
  CHECK(rules() == Rules{"vertex-count", "unknown-opcode", "null-address", "outside-efb"});
}

TEST_CASE_METHOD(Bench, "the findings of the stream's checker get a line too") {
  alignas(32) static constexpr std::array<u8, 64> texels{};
  GXTexObj texture;
  GX_InitTexObj(&texture, texels.data(), 12, 4, GX_TF_I8, GX_REPEAT, GX_CLAMP, GX_FALSE);
  textured_square(texture);
  REQUIRE(printed.size() == 1);
  CHECK_THAT(printed[0], ContainsSubstring("bench.cpp:") && ContainsSubstring("power of two"));
}

}  // namespace vaquita::test
