#include <vaquita/base/files.hpp>

#include "ogc/bench.hpp"
#include "support/scratch.hpp"

namespace vaquita::test {

namespace {

std::vector<u8> two_texture_file() {
  const std::vector<Image> levels{{8, 8, pure_red}, {4, 4, pure_green}};
  std::vector<TplTexture> textures{
      {encode_texture(levels, TextureFormat::rgb5a3), Wrap::mirror, Wrap::repeat},
      {encode_texture({5, 3, pure_blue}, TextureFormat::c8, PaletteFormat::rgb565)}};
  textures[0].mip = MipFilter::nearest;
  textures[0].min_lod = 1;
  return encode_tpl(textures);
}

}  // namespace

TEST_CASE("a TPL file has the layout that other tools read") {
  const std::vector<u8> file = two_texture_file();
  const auto word = [&](u32 offset) { return read_big_endian<4>(&file[offset]); };
  CHECK(std::vector{word(0), word(4), word(8), word(16)} ==
        std::vector<u32>{0x0020'AF30, 2, 12, 0});
  const u32 image = word(12);
  CHECK(std::vector{word(image), word(image + 4), word(image + 8) % 32, word(image + 12),
                    word(image + 16), word(image + 20), word(image + 24),
                    word(image + 32)} == std::vector<u32>{0x8'0008, 5, 0, 2, 1, 3, 1, 0x1'0100});
  CHECK(word(word(image + 8)) == 0xFC00'FC00);
  CHECK(word(word(20)) == 0x3'0005);
  CHECK(std::vector{word(word(24)), word(word(24) + 4)} == std::vector<u32>{0x10'0000, 1});
  CHECK(encode_tpl(decode_tpl(file, "file")) == file);
}

TEST_CASE("a damaged TPL file is refused or read, but never overrun") {
  const std::vector<u8> file = two_texture_file();
  for (std::size_t size = 0; size < file.size(); size += 7)
    CHECK_THROWS_AS(decode_tpl(std::vector(file.begin(), file.begin() + size), "cut"), Error);
  for (std::size_t offset = 0; offset < 128; ++offset) {
    std::vector<u8> damaged = file;
    damaged[offset] = 0xFF;
    try {
      for (const TplTexture& texture : decode_tpl(damaged, "damaged"))
        CHECK(texture.texels.size() == texture.shape.size());
    } catch (const Error& error) {
      CHECK_THAT(error.what(), ContainsSubstring("damaged: "));
    }
  }
}

TEST_CASE_METHOD(Bench, "textures from a TPL file can be drawn") {
  const GpuBytes bytes(two_texture_file());
  const Scratch folder;
  write_file(folder / "two.tpl", bytes);
  TPLFile file;
  const bool on_disc = GENERATE(false, true);
  REQUIRE((on_disc
               ? TPL_OpenTPLFromFile(&file, (folder / "two.tpl").c_str())
               : TPL_OpenTPLFromMemory(&file, bytes.data(), static_cast<u32>(bytes.size()))) == 1);
  CHECK(file.ntextures == 2);
  u32 format = 0;
  u16 height = 0;
  CHECK(TPL_GetTextureInfo(&file, 1, &format, nullptr, &height) == 0);
  CHECK(std::vector<u32>{format, height} == std::vector<u32>{GX_TF_CI8, 3});
  std::array<GXTexObj, 2> textures{};
  GXTlutObj palette;
  CHECK(TPL_GetTexture(&file, 2, &textures[0]) == -1);
  CHECK(TPL_GetTextureCI(&file, 0, &textures[0], &palette, GX_TLUT1) == -1);
  REQUIRE(TPL_GetTexture(&file, 0, &textures[0]) == 0);
  REQUIRE(TPL_GetTextureCI(&file, 1, &textures[1], &palette, GX_TLUT1) == 0);
  TPL_CloseTPLFile(&file);
  textured_square(textures[0]);
  CHECK(pixel() == pure_green);
  GX_LoadTlut(&palette, GX_TLUT1);
  textured_square(textures[1]);
  CHECK(pixel() == pure_blue);
  // From a disc, libogc reads no mipmaps, and it frees the textures with the file.
  CHECK(rules() == Rules(on_disc ? 2 : 0, "libogc-bug"));
  CHECK(TPL_OpenTPLFromFile(&file, "sd:/missing.tpl") == -1);
  CHECK_THAT(printed.back(), ContainsSubstring("sd:/missing.tpl"));
}

}  // namespace vaquita::test
