// Palettes and preloads.
#include "texels.hpp"

namespace vaquita::test {
namespace {

struct TmemRig : TextureRig {
  /// Overwrites the texture of map 0 with one level of grey, and tells the GPU nothing.
  void overwrite(TextureShape shape, u8 level) {
    memory().write(texture_address(0), std::vector<u8>(shape.size(), level));
  }
};

TEST_CASE_METHOD(TmemRig, "A palette load is a snapshot, into the upper half of TMEM") {
  const std::vector<u8> entries = random.bytes(512);
  load_palette(3, entries);
  CHECK(std::ranges::equal(gpu().tmem().subspan(0x8'0000 + 3 * 512, 512), entries));

  const TextureShape shape{TextureFormat::c8, 16, 16};
  const std::vector<u8> indices = random.bytes(shape.size());
  load_texture(0, shape, indices);
  set(bp::TexturePalette{3, PaletteFormat::rgb565});
  const auto through = [&](ByteSpan palette) {
    return texture_image(shape, 0, indices, {PaletteFormat::rgb565, palette});
  };
  const std::vector<u8> later = random.bytes(512);
  memory().write(gpu().registers().get<bp::PaletteSource>().line * line_size, later);
  CHECK(difference(show_level(shape), through(entries)) == "");

  // The same write loads again.
  set(bp::PaletteLoad{3, 16});
  CHECK(difference(show_level(shape), through(later)) == "");
}

TEST_CASE_METHOD(TmemRig, "A queued draw keeps the palette that it was given") {
  load_texture(0, {TextureFormat::c4}, std::vector<u8>(line_size));
  for (const int level : {10, 20}) {
    load_palette(0, std::vector<u8>(line_size, static_cast<u8>(level)));
    fill({level, 0, level + 2, 2});
  }
  CHECK(pixel(10, 0) == grey(10));
  CHECK(pixel(20, 0) == grey(20));
}

TEST_CASE_METHOD(TmemRig, "A GameCube keeps 25 bits of a palette's address") {
  memory().write(0x8000, std::vector<u8>(line_size, 77));
  set(bp::PaletteSource{0x0E00'8000 / line_size});
  set(bp::PaletteLoad{0, 1});
  CHECK(gpu().tmem()[0x8'0000] == 77);
}

TEST_CASE_METHOD(TmemRig, "A preloaded mip chain alternates between two regions") {
  const TextureShape shape{
      GENERATE(TextureFormat::i4, TextureFormat::rgb5a3, TextureFormat::rgba8, TextureFormat::cmpr),
      32, 16, 5};
  const bool split = shape.format == TextureFormat::rgba8;
  const std::vector<u8> bytes = random.bytes(shape.size());
  load_texture(0, shape, bytes);

  std::array<u32, 2> next{0x100, 0x4200};
  set(bp::TextureEvenRegion{.line = next[0], .preloaded = true});
  set(bp::TextureOddRegion{.line = next[1]});
  for (u32 level = 0; level < shape.levels; ++level) {
    const u32 tiles = shape.tiles_across(level) * shape.tiles_down(level);
    set(bp::PreloadSource{(texture_address(0) + shape.offset_of(level)) / line_size});
    set(bp::PreloadDestination{next[level % 2]}, 0);
    set(bp::PreloadDestination{next[1 - level % 2]}, 1);
    set(bp::Preload{tiles, split ? PreloadKind::bits32 : PreloadKind::bits8or16});
    next[level % 2] += tiles;
    if (split) next[1 - level % 2] += tiles;
  }

  overwrite(shape, 0);
  invalidate_textures();
  for (u32 level = 0; level < shape.levels; ++level) {
    CAPTURE(shape.format, level);
    CHECK(difference(show_level(shape, level), texture_image(shape, level, bytes)) == "");
  }
}

}  // namespace
}  // namespace vaquita::test
