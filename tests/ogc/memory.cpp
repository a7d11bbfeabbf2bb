#include "ogc/bench.hpp"

namespace vaquita::test {

namespace {

void indexed_square(u16 first_position, u8 color) {
  GX_SetVtxDesc(GX_VA_POS, GX_INDEX16);
  GX_SetVtxDesc(GX_VA_CLR0, GX_INDEX8);
  GX_Begin(GX_QUADS, GX_VTXFMT0, 4);
  for (u16 corner = 0; corner < 4; ++corner) {
    GX_Position1x16(first_position + corner);
    GX_Color1x8(color);
  }
  GX_End();
}

constexpr std::array<f32, 8> square_corners{0, 0, 16, 0, 16, 16, 0, 16};

}  // namespace

TEST_CASE_METHOD(Bench, "interleaved arrays are converted by format, as far as the indices reach") {
  struct Vertex {
    s16 x, y;
    u16 color;
  };
  std::vector<Vertex> vertices(5004);
  const auto place = [&](u16 first, s16 size, u16 color) {
    std::ranges::copy(
        std::array<Vertex, 4>{{{0, 0, color}, {size, 0, 0}, {size, size, 0}, {0, size, 0}}},
        &vertices[first]);
  };
  place(0, 1024, 0xF800);
  place(5000, 64, 0);
  vertices[1].color = 0x001F;
  DCFlushRange(vertices.data(), 5004 * sizeof(Vertex));
  use_flat_color();
  GX_SetVtxAttrFmt(GX_VTXFMT0, GX_VA_POS, GX_POS_XY, GX_S16, 2);
  GX_SetVtxAttrFmt(GX_VTXFMT0, GX_VA_CLR0, GX_CLR_RGB, GX_RGB565, 0);
  GX_SetArray(GX_VA_POS, &vertices[0].x, sizeof(Vertex));
  GX_SetArray(GX_VA_CLR0, &vertices[0].color, sizeof(Vertex));
  indexed_square(0, 0);
  indexed_square(5000, 1);
  CHECK(std::array{pixel(8, 8), pixel(250, 250), pixel(260, 260)} ==
        std::array{pure_blue, pure_red, pure_black});
  show();
  std::size_t recorded = 0;
  for (const MemoryUpdate& update : frames[0].updates) recorded += update.data.size();
  CHECK(recorded == 2 * (3 * sizeof(Vertex) + 4) + 2 * 2);
  indexed_square(5000, 1);
  show();
  CHECK(frames[1].updates.empty());
  CHECK(printed.empty());
}

TEST_CASE_METHOD(Bench, "arrays of matrices and of lights are converted") {
  static constexpr Mtx matrices[2] = {{}, {{1, 2, 3, 4}, {5, 6, 7, 8}, {9, 10, 11, 12}}};
  GXLightObj light{};
  GX_InitLightColor(&light, {1, 2, 3, 4});
  DCFlushRange(&light, sizeof light);
  GX_SetArray(GX_POSMTXARRAY, matrices, sizeof(Mtx));
  GX_SetArray(GX_LIGHTARRAY, &light, sizeof light);
  GX_LoadPosMtxIdx(1, GX_PNMTX1);
  GX_LoadLightObjIdx(0, GX_LIGHT0);
  CHECK(xf_floats(12, 12) == Floats{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12});
  CHECK(xf(0x603) == 0x0102'0304);
  CHECK(printed.empty());
}

TEST_CASE_METHOD(Bench, "texels and colours are bytes, unless they are declared to be words") {
  const bool declared = GENERATE(false, true);
  std::vector<u16> texels(16, 0x00F8);
  std::vector<u32> colors{0xFF00FF00};
  if (declared) {
    vaquita_declare_words(texels.data(), 32, 2);
    vaquita_declare_words(colors.data(), 4, 4);
  }
  GXTexObj texture;
  GX_InitTexObj(&texture, texels.data(), 4, 4, GX_TF_RGB565, GX_CLAMP, GX_CLAMP, GX_FALSE);
  textured_square(texture);
  CHECK(pixel() == (declared ? Rgba8{0, 28, 198} : pure_red));
  use_flat_color();
  GX_SetArray(GX_VA_POS, square_corners.data(), 8);
  GX_SetArray(GX_VA_CLR0, colors.data(), 4);
  indexed_square(0, 0);
  CHECK(pixel() == (declared ? Rgba8{255, 0, 255} : pure_green));
}

TEST_CASE_METHOD(Bench, "a texture that changes between two draws replays as it was drawn") {
  std::vector<u8> texels(32, 0xFF);
  GXTexObj texture;
  GX_InitTexObj(&texture, texels.data(), 8, 4, GX_TF_I8, GX_CLAMP, GX_CLAMP, GX_FALSE);
  textured_square(texture);
  square(64, 0);
  std::ranges::fill(texels, 0x40);
  square(16, 0);
  CHECK(std::vector<int>{pixel().r, pixel(32, 32).r} == std::vector{0x40, 0xFF});
  show();
}

TEST_CASE_METHOD(Bench, "a freed texture that no combiner uses is left alone") {
  GXTexObj texture;
  GX_InitTexObj(&texture, MEM_PHYSICAL_TO_K0(1), 8, 8, GX_TF_I8, GX_CLAMP, GX_CLAMP, GX_FALSE);
  GX_LoadTexObj(&texture, GX_TEXMAP0);
  use_flat_color();
  GX_SetTevOrder(GX_TEVSTAGE0, GX_TEXCOORD0, GX_TEXMAP0, GX_COLOR0A0);
  square(16, 0xFF0000FF);
  CHECK(pixel() == pure_red);
}

TEST_CASE_METHOD(Bench, "memory is used again once it is full") {
  // Each of these arrays reaches over 16 MB of the console's 88.
  constexpr u32 stride = 248;
  constexpr u16 first = 40'000;
  const auto memory = std::make_unique_for_overwrite<u8[]>((first + 20) * stride);
  use_flat_color();
  for (u32 round = 0; round < 12; ++round) {
    u8* array = memory.get() + round * stride;
    for (u32 corner = 0; corner < 4; ++corner)
      std::memcpy(array + (first + corner) * stride, &square_corners[2 * corner], 8);
    const std::array<u8, 4> color{static_cast<u8>(round), 0, 0, 255};
    GX_SetArray(GX_VA_POS, array, stride);
    GX_SetArray(GX_VA_CLR0, color.data(), 4);
    indexed_square(first, 0);
    CHECK(pixel().r == round);
  }
  CHECK(console.gx.bridge.mirrors().generation() > 0);
  show();
}

TEST_CASE_METHOD(Bench, "a physical address leads back to its pointer, and the GPU to its data") {
  const void* corners = square_corners.data();
  CHECK(MEM_PHYSICAL_TO_K0(MEM_VIRTUAL_TO_PHYSICAL(corners)) == corners);
  // NOLINTNEXTLINE(performance-no-int-to-ptr): that is what the macro is for.
  CHECK(MEM_K1_TO_K0(MEM_PHYSICAL_TO_K1(MEM_K0_TO_PHYSICAL(corners))) == corners);
  static constexpr std::array<u8, 4> green{0, 255, 0, 255};
  use_flat_color();
  GX_SetArray(GX_VA_POS, nullptr, 8);
  GX_SetArray(GX_VA_CLR0, green.data(), 4);
  wgPipe->U16 = 0x08A0;
  wgPipe->U32 = MEM_VIRTUAL_TO_PHYSICAL(corners);
  indexed_square(0, 0);
  CHECK(pixel() == pure_green);
}

}  // namespace vaquita::test
