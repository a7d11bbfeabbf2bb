// Telling data in the console's byte order from data in the host's.
#include <cmath>
#include <random>

#include "ogc/bench.hpp"

namespace vaquita::test {
namespace {

using ogc::ByteOrder;
using Painter = Rgba8 (*)(int x, int y);

constexpr int picture_side = 32;

u8 wave(int x, int y, float phase) {
  return static_cast<u8>(128 + 120 * std::sin(static_cast<float>(x) / 7 + phase) *
                                   std::cos(static_cast<float>(y) / 9 - 2 * phase));
}
Rgba8 waves(int x, int y) { return {wave(x, y, 0), wave(x, y, 1), wave(x, y, 2)}; }
u8 byte_of(int value) { return static_cast<u8>(value); }

std::vector<u8> texels_of(Painter paint, TextureFormat format) {
  Image image(picture_side, picture_side);
  for (int y = 0; y < picture_side; ++y) {
    for (int x = 0; x < picture_side; ++x) image.at(x, y) = paint(x, y);
  }
  return encode_texture(std::vector{image}, format).texels;
}

/// What a draw is stopped with; nothing if it is not.
std::string stop_of(const std::function<void()>& draw) {
  try {
    draw();
    GX_Flush();
  } catch (const Error& error) {
    return error.what();
  }
  return {};
}

void draw_texels(const void* texels, u8 format = GX_TF_RGB565) {
  GXTexObj texture;
  GX_InitTexObjCI(&texture, texels, picture_side, picture_side, format, GX_CLAMP, GX_CLAMP,
                  GX_FALSE, GX_TLUT0);
  Bench::textured_square(texture);
}

constexpr std::array judged_formats{
    TextureFormat::i4,     TextureFormat::i8,     TextureFormat::ia4,   TextureFormat::ia8,
    TextureFormat::rgb565, TextureFormat::rgb5a3, TextureFormat::rgba8, TextureFormat::cmpr};

}  // namespace

TEST_CASE("texels in the console's order are never taken for the host's") {
  constexpr std::array<Painter, 8> painters{
      waves,
      [](int x, int y) { return (x + y) % 2 == 0 ? pure_red : pure_blue; },
      [](int x, int y) {
        return Rgba8{byte_of(x * 32), byte_of(y * 32), byte_of(x * 64)};
      },
      [](int x, int y) {
        return Rgba8{byte_of((x ^ y) * 8), byte_of(x * y), byte_of(x * 8)};
      },
      [](int x, int) {
        return Rgba8{255, 255, 255, byte_of(x * 8)};
      },
      [](int x, int y) {
        const u8 glow = byte_of(std::max(0, 255 - (x - 16) * (x - 16) - (y - 16) * (y - 16)));
        return Rgba8{255, byte_of(glow * 3 / 4), byte_of(glow / 3), glow};
      },
      [](int x, int y) {
        return std::bit_cast<Rgba8>(static_cast<u32>(std::mt19937(x * picture_side + y)()));
      },
      [](int x, int y) {
        return Rgba8{byte_of(wave(x, y, 0) & 0xE0), byte_of(wave(x, y, 1) & 0xE0),
                     byte_of(wave(x, y, 2) & 0xC0)};
      }};
  for (std::size_t painter = 0; painter < painters.size(); ++painter) {
    for (const TextureFormat format : judged_formats) {
      CAPTURE(painter, format);
      CHECK(ogc::judge_texels({format, picture_side, picture_side},
                              texels_of(painters[painter], format), false)
                .order != ByteOrder::host);
    }
  }
}

TEST_CASE("a smooth picture in the host's order is found out, with the size of its words") {
  using enum TextureFormat;
  for (const auto& [format, word] : std::vector<std::pair<TextureFormat, u32>>{{rgb565, 2},
                                                                               {rgb565, 4},
                                                                               {rgb5a3, 2},
                                                                               {rgba8, 2},
                                                                               {ia8, 4},
                                                                               {i8, 2},
                                                                               {i8, 4},
                                                                               {cmpr, 2}}) {
    CAPTURE(format, word);
    const auto verdict = ogc::judge_texels({format, picture_side, picture_side},
                                           ogc::exchanged(texels_of(waves, format), word), true);
    CHECK(verdict.order == ByteOrder::host);
    CHECK(verdict.word == word);
  }
}

TEST_CASE_METHOD(Bench, "exchanged texels stop the program, unless their order is known") {
  const std::vector<u8> words = ogc::exchanged(texels_of(waves, TextureFormat::rgb565), 2);
  GpuBytes texels = GpuBytes(words);
  bool stops = false;
  SECTION("built by the program") { stops = true; }
  SECTION("declared") { vaquita_declare_words(texels.data(), texels.size(), GENERATE(1, 2)); }
  SECTION("read from a file, and perhaps changed") {
    const std::unique_ptr<FILE, int (*)(FILE*)> file(std::tmpfile(), std::fclose);
    std::fwrite(words.data(), 1, words.size(), file.get());
    std::rewind(file.get());
    CHECK(std::fread(texels.data(), 1, texels.size(), file.get()) == texels.size());
    stops = GENERATE(false, true);
    if (stops) ++texels[0];
  }
  const std::string stop = stop_of([&] { draw_texels(texels.data()); });
  CHECK(stop.empty() != stops);
  for (const char* part :
       {"bench.cpp:", "byte order", "vaquita_declare_words(data, size, 2)", ".dol"})
    CHECK((stop.find(part) != std::string::npos) == stops);
}

TEST_CASE_METHOD(Bench, "an order that cannot be told is mentioned once") {
  for (const int colour : {0xF8, 0x1F}) {
    std::vector<u8> bytes(picture_side * picture_side * 2);
    for (std::size_t offset = 0; offset < bytes.size(); offset += 2)
      bytes[offset] = byte_of(colour);
    const GpuBytes texels = GpuBytes(bytes);
    draw_texels(texels.data());
    GX_DrawDone();
  }
  REQUIRE(printed.size() == 1);
  CHECK_THAT(printed[0], ContainsSubstring("note: ") && ContainsSubstring("byte order"));
}

TEST_CASE_METHOD(Bench, "a palette is judged in the format of the texture that uses it") {
  std::vector<u8> ramp;
  for (int entry = 0; entry < 256; ++entry) {
    const int color = entry / 8 << 11 | entry / 4 << 5 | (31 - entry / 8);
    ramp.insert(ramp.end(), {byte_of(color >> 8), byte_of(color)});
  }
  const u32 word = GENERATE(1, 2);
  const GpuBytes entries = GpuBytes(ogc::exchanged(ramp, word));
  const GpuBytes indices = GpuBytes(std::vector<u8>(picture_side * picture_side));
  GXTlutObj palette;
  GX_InitTlutObj(&palette, entries.data(), GX_TL_RGB565, 256);
  GX_LoadTlut(&palette, GX_TLUT0);
  CHECK(stop_of([&] { draw_texels(indices.data(), GX_TF_CI8); }).empty() == (word == 1));
}

TEST_CASE_METHOD(Bench, "colours kept as u32 stop the program if their alpha makes no sense") {
  const u32 word = GENERATE(1, 4);
  const bool blends = GENERATE(false, true);
  const GpuBytes colors = GpuBytes(
      ogc::exchanged(std::vector<u8>{255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255}, word));
  use_flat_color();
  GX_SetBlendMode(blends ? GX_BM_BLEND : GX_BM_NONE, GX_BL_SRCALPHA, GX_BL_INVSRCALPHA,
                  GX_LO_CLEAR);
  GX_SetVtxDesc(GX_VA_CLR0, GX_INDEX8);
  GX_SetArray(GX_VA_CLR0, colors.data(), 4);
  for (u8 color = 0; color < 3; ++color) {
    GX_Begin(GX_POINTS, GX_VTXFMT0, 1);
    GX_Position2f32(8, 8);
    GX_Color1x8(color);
    GX_End();
  }
  CHECK(stop_of([&] { show(); }).empty() == (word == 1 || blends));
  CHECK(printed.size() == (word == 4 && blends ? 1 : 0));
}

TEST_CASE_METHOD(Bench,
                 "a display list that is built from words stops the program, or is declared") {
  use_flat_color();
  Encoder encoder;
  encoder.put(u8{GX_QUADS}, u16{4});
  for (const int corner : {0, 1, 3, 2})
    encoder.put(corner % 2 == 0 ? 0.0F : 16.0F, corner < 2 ? 0.0F : 16.0F, u32{0x00FF00FF});
  encoder.pad();
  std::vector<u8> bytes(encoder.bytes().begin(), encoder.bytes().end());
  bool stops = true;
  u32 declared = 0;
  SECTION("bytes") { stops = false; }
  SECTION("words") { bytes = ogc::exchanged(bytes, GENERATE(2, 4)); }
  SECTION("declared words") {
    bytes = ogc::exchanged(bytes, declared = 4);
    stops = false;
  }
  SECTION("floats in the host's order, and perhaps the count too") {
    ogc::copy_words(encoder.bytes().subspan(3, 48), &bytes[3], 4);
    if (GENERATE(false, true)) std::swap(bytes[1], bytes[2]);
  }
  const GpuBytes list = GpuBytes(bytes);
  if (declared != 0) vaquita_declare_words(list.data(), list.size(), declared);
  const std::string stop = stop_of([&] { GX_CallDispList(list.data(), 64); });
  CHECK((stop.find("byte order") != std::string::npos) == stops);
  if (!stops) CHECK(pixel() == pure_green);
  CHECK(printed.empty());
}

TEST_CASE_METHOD(Bench, "numbers in an array from a file are in the console's order") {
  std::vector<u8> matrix(48);
  matrix[0] = 0x40;  // The first element is 2.
  GpuBytes array(48, 0);
  const std::unique_ptr<FILE, int (*)(FILE*)> file(fmemopen(matrix.data(), 48, "r"), std::fclose);
  CHECK(std::fread(array.data(), 48, 1, file.get()) == 1);
  GX_SetArray(GX_POSMTXARRAY, array.data(), 48);
  GX_LoadPosMtxIdx(0, GX_PNMTX1);
  CHECK(xf_floats(12, 1) == Floats{2});
}

}  // namespace vaquita::test
