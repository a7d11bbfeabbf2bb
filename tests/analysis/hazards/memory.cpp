#include "analysis/hazards/checked.hpp"

namespace vaquita::test {
namespace {

std::string poke(u32 address, int byte) {
  return fmt::format("\nmemory {}\n u8 {}\nend\n", address, byte);
}

const std::string indexed = R"(
  vcd_low position=index16
  array_base[0] 0x4000
  array_stride[0] 12
)";

std::string indexed_point(int index) { return fmt::format("\ndraw points\n {}, 1 2 3 4\n", index); }

}  // namespace

TEST_CASE("stale-texture") {
  const std::string drawn = textured + poke(0x1000, 1) + point;
  CHECK(fired(drawn + poke(0x103F, 2) + point) == "stale-texture");
  CHECK(fired(drawn + "copy to_xfb" + poke(0x103F, 2) + point) == "stale-texture");
  CHECK(fired(drawn + poke(0x103F, 2) + "texture_invalidate start=256 log2_size=8" + point) ==
        "stale-texture");
  CHECK(fired(drawn + poke(0x103F, 2) + "texture_invalidate log2_size=8" + point) == "nothing");
  CHECK(fired(drawn + "texture_invalidate log2_size=8" + poke(0x103F, 2) + point) == "nothing");
  CHECK(fired(drawn + poke(0x1040, 2) + point) == "nothing");
  CHECK(fired(drawn + poke(0x1000, 1) + point) == "nothing");
}

TEST_CASE("evicted-texture") {
  const std::string large = "texture_image width=256 height=256\n";
  CHECK(fired(textured + large + point + poke(0x1000, 2) + point) == "evicted-texture");
  CHECK(fired(textured + large + point + poke(0x1000, 2) + "texture_invalidate" + point) ==
        "nothing");
}

TEST_CASE("the last texel of a large texture is watched as the first is") {
  const auto after_changing_last_texel = [](u32 height) {
    return fired(textured + "texture_even_region width_code=5 height_code=5\n" +
                 fmt::format("texture_image width=1024 height={} format=i8", height) + point +
                 poke(0x1000 + 1024 * height - 1, 2) + point);
  };
  CHECK(after_changing_last_texel(512) == "stale-texture");
  CHECK(after_changing_last_texel(1024) == "evicted-texture");
}

TEST_CASE("stale-vertex-array") {
  const std::string drawn = indexed + indexed_point(2);
  CHECK(fired(drawn + poke(0x4000 + 35, 1) + indexed_point(2)) == "stale-vertex-array");
  CHECK(fired(drawn + poke(0x4000 + 35, 1) + "invalidate_vertex_cache" + indexed_point(2)) ==
        "nothing");
}

TEST_CASE("a recorder that logs an array piece by piece is not the program's fault") {
  CHECK(fired(indexed + indexed_point(0) + poke(0x4000 + 12, 1) + indexed_point(1)) == "nothing");
}

TEST_CASE("unloaded-palette") {
  const std::string paletted = textured + "texture_image format=c8\ntexture_palette position=4\n";
  CHECK(fired(paletted + point) == "unloaded-palette");
  CHECK(fired(paletted + "palette_load position=3 lines=16" + point) == "unloaded-palette");
  CHECK(fired(paletted + "palette_load position=4 lines=16" + point) == "nothing");
  SECTION("loaded before the recording") {
    CHECK(fired("start\n tmem 0x80800\n u16 1\n end\nend" + paletted + point) == "nothing");
    CHECK(fired("start\n palette_source address=0x8000\nend" + paletted + point) == "nothing");
  }
}

TEST_CASE("unsynced-copy") {
  const std::string copied = textured + R"(
    copy_size width=8 height=8
    copy_stride 1
    copy_destination address=0x1000
    copy format=i8
  )";
  CHECK(fired(copied + point) == "unsynced-copy");
  CHECK(fired(copied + "pixel_control" + point) == "nothing");
  CHECK(fired(copied + "draw_done 2" + point) == "nothing");
  CHECK(fired(copied + "texture_address address=0x1040" + point) == "nothing");
}

TEST_CASE("address-outside-memory") {
  const std::string outside =
      GENERATE(textured + "texture_address address=0x17fffe0" + point,
               indexed + "array_base 0x17ffff0" + indexed_point(1),
               "copy_destination address=0x17f0000\ncopy to_xfb", "call 0x1800000 size=32",
               "palette_source address=0x1800000\npalette_load lines=1",
               "array_base[12] 0x1800000\nload_indexed array=12 index=0 address=0x40 words=12");
  CHECK(fired(outside) == "address-outside-memory");
}

TEST_CASE("an address that is never read may be anything") {
  CHECK(fired("array_base 0x3000000\ntexture_address address=0x3000000" + point) == "nothing");
  CHECK(fired(indexed + "array_base 0x17ffff0" + indexed_point(0) + indexed_point(0xFFFF)) ==
        "nothing");
  CHECK(fired("start console=wii\nend" + textured + "texture_address address=0x10000000" + point) ==
        "nothing");
}

TEST_CASE("copy-outside-efb") {
  CHECK(fired("copy_source x=2\ncopy to_xfb") == "copy-outside-efb");
  CHECK(fired("gen_mode multisample\ncopy to_xfb") == "copy-outside-efb");
  CHECK(fired("copy_source y=48\ncopy to_xfb") == "nothing");
}

}  // namespace vaquita::test
