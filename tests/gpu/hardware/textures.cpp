#include "console.hpp"

namespace vaquita::test {
namespace {

TEST_CASE("CMPR blends by eighths, and its transparent texel keeps a colour") {
  constexpr int size = 512;
  constexpr TextureShape shape{TextureFormat::cmpr, size, size};
  std::vector<u8> bytes = Random(1).bytes(shape.size());
  // Each row of each block shows indices 0, 1, 2 and 3.
  for (std::size_t block = 0; block < bytes.size(); block += 8)
    std::fill_n(&bytes[block + 4], 4, 0b00'01'10'11);

  ConsoleRig rig;
  rig.load_texture(0, shape, bytes);
  rig.set(bp::TextureMode{.wrap_s = Wrap::repeat, .wrap_t = Wrap::repeat});
  rig.set(bp::BlendMode{.blend = true, .color_write = true, .src = BlendFactor::one});
  rig.draw_texture(size, size);

  const Image expected =
      make_image(size, size, [&](int x, int y) { return opaque(cmpr_texel(bytes, size, x, y)); });
  CHECK(difference(rig.copy_rgba8(expected.bounds()), expected) == "");
}

}  // namespace
}  // namespace vaquita::test
