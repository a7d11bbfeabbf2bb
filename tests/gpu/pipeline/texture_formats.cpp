#include "texels.hpp"

namespace vaquita::test {
namespace {

TEST_CASE_METHOD(TextureRig, "Every texture format, in whole and partial tiles and mip chains") {
  const auto format = static_cast<TextureFormat>(GENERATE(0, 1, 2, 3, 4, 5, 6, 8, 9, 10, 14));
  const std::vector<u8> entries = random.bytes(0x8000);
  load_palette(0x200, entries);
  u32 map = 0;
  for (const TextureShape shape : {TextureShape{format, 21, 13}, TextureShape{format, 1, 1},
                                   TextureShape{format, 64, 16, 7}}) {
    for (const auto entry : {PaletteFormat::ia8, PaletteFormat::rgb565, PaletteFormat::rgb5a3}) {
      map = (map + 1) % 8;
      const std::vector<u8> bytes = random.bytes(shape.size());
      load_texture(map, shape, bytes);
      set(bp::TexturePalette{0x200, entry}, map);
      set(bp::TextureMode{}, map);
      show_texture(map);
      for (u32 level = 0; level < shape.levels; ++level) {
        CAPTURE(format, shape.width, entry, level);
        const Image expected = texture_image(shape, level, bytes, {entry, entries});
        REQUIRE(difference(show_level(shape, level, map), expected) == "");
        REQUIRE(difference(decode_texture(shape, level, bytes, {entry, entries}), expected) == "");
        REQUIRE(difference(gpu().texture(map).at(level), expected) == "");
      }
    }
  }
}

TEST_CASE("Mip levels follow one another in whole tiles") {
  const auto offsets = [](TextureShape shape) {
    std::vector<u32> all;
    for (u32 level = 0; level <= shape.levels; ++level) all.push_back(shape.offset_of(level));
    return all;
  };
  CHECK(offsets({TextureFormat::i4, 64, 16, 7}) ==
        std::vector<u32>{0, 512, 640, 704, 736, 768, 800, 832});
  CHECK(offsets({TextureFormat::rgba8, 16, 16, 5}) ==
        std::vector<u32>{0, 1024, 1280, 1344, 1408, 1472});
}

TEST_CASE("The order of a CMPR block's colours picks its mode") {
  const auto texel = [](std::vector<u8> block) {
    block.resize(line_size);
    return decode_texture({TextureFormat::cmpr, 8, 8}, 0, block).at(0, 0);
  };
  CHECK(texel({0xF8, 0x00, 0x00, 0x1F, 2 << 6}) == Rgba8{159, 0, 95});
  CHECK(texel({0x00, 0x1F, 0xF8, 0x00, 3 << 6}) == Rgba8{127, 0, 127, 0});
}

TEST_CASE_METHOD(TextureRig, "The far corner of the largest texture is in reach") {
  const TextureShape shape{TextureFormat::i4, 1024, 1024};
  std::vector<u8> bytes(shape.size());
  bytes.back() = 0x3C;
  load_texture(0, shape, bytes);
  CHECK(shade_at({1022 * 128, 1023 * 128}).r == 0x33);
  CHECK(shade_at({1023 * 128, 1023 * 128}).r == 0xCC);
}

}  // namespace
}  // namespace vaquita::test
