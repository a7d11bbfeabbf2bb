#include "scenes.hpp"

namespace vaquita::test {

TEST_CASE("A draw's textures come with their palettes and their places in TMEM") {
  Scene scene;
  Encoder palette;
  for (u16 entry = 0; entry < 16; ++entry) palette.put(u16{entry == 5 ? u16{0xF800} : u16{0}});
  scene.upload(0x2000, palette.bytes());
  scene.upload(0x1000, std::vector<u8>(32, 0x55));
  scene.set(bp::PaletteSource{0x2000 / line_size});
  scene.set(bp::PaletteLoad{.position = 3, .lines = 1});
  scene.bind_texture(2, {TextureFormat::c4, 8, 8}, 0x1000);
  scene.set(bp::TexturePalette{3, PaletteFormat::rgb565}, 2);
  scene.set(xf::TexGenCount{1});
  scene.set(bp::TevOrder{.map = {2}, .textured = {true}});
  scene.fill({0, 0, 8, 8});
  Inspected frame(scene.frame());

  Gpu& gpu = frame.inspector.seek(frame.draw(0));
  const std::vector<inspect::BoundTexture> textures = inspect::bound_textures(gpu);
  REQUIRE(textures.size() == 1);
  CHECK(textures[0].address == 0x1000U);
  CHECK(textures[0].levels.at(0).at(7, 7) == red);
  CHECK(textures[0].palette.at(5, 0) == red);
  CHECK(textures[0].palette.at(4, 0) == black);

  const std::vector<inspect::TmemRegion> regions = inspect::tmem_regions(gpu.registers());
  REQUIRE(regions.size() == 2);
  CHECK(std::pair(regions[0].start, regions[0].size) == std::pair(0x1'0000U, 0x8000U));
  CHECK(std::pair(regions[1].start, regions[1].size) == std::pair(0x8'0600U, 32U));
}

TEST_CASE("A texture's channels can be seen one at a time") {
  const std::array<Rgba8, 6> expected{
      {{1, 2, 3, 4}, {1, 2, 3}, {1, 1, 1}, {2, 2, 2}, {3, 3, 3}, {4, 4, 4}}};
  for (u32 channels = 0; channels < expected.size(); ++channels) {
    CHECK(show_channels(Image(1, 1, expected[0]), static_cast<inspect::TextureChannels>(channels))
              .at(0, 0) == expected[channels]);
  }
}

TEST_CASE("A copy's result is read back from memory") {
  Scene scene;
  scene.fill({12, 8, 16, 16}, green);
  bp::Copy control{.clear = true};
  control.set_format(CopyFormat::rgb565);
  scene.start_copy({8, 8, 16, 16}, control);
  Inspected frame(scene.frame());
  const std::vector<inspect::CopyRecord>& copies = frame.inspector.listing().copies;
  REQUIRE(copies.size() == 2);
  const Image texture = copy_result(frame.inspector, copies[0]);
  CHECK(texture.at(1, 4) == black);
  CHECK(texture.at(6, 4) == green);
  CHECK(copy_result(frame.inspector, copies[1]).bounds() == Scene::area);
}

}  // namespace vaquita::test
