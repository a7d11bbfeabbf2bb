// When a map goes on drawing texels that main memory no longer holds.
#include "texels.hpp"

namespace vaquita::test {
namespace {

/// Has drawn with a texture of one grey in map 0, and then written another grey over it.
struct StaleRig : TextureRig {
  static constexpr int stale = 10;
  static constexpr int fresh = 20;
  static constexpr TextureShape small{TextureFormat::i8, 24, 24};
  static constexpr TextureShape large{TextureFormat::i8, 256, 256};

  void begin(TextureShape shape) {
    load_texture(0, shape, std::vector<u8>(shape.size(), stale));
    REQUIRE(shown() == stale);
    overwrite(shape, fresh);
  }
  void overwrite(TextureShape shape, u8 level) {
    memory().write(texture_address(0), std::vector<u8>(shape.size(), level));
  }
  int shown() { return shade_at({}).r; }
  int inspected() { return gpu().texture(0).at(0).at(0, 0).r; }

  void draw_with_map(u32 map) {
    bind_texture(map, small, texture_address(map));
    show_texture(map);
    fill({0, 0, 2, 2});
    show_texture(0);
  }
  void share_region_with(u32 map) { set(gpu().registers().get<bp::TextureEvenRegion>(0), map); }
  /// Makes a second stage look up this map, and add its texel to the first's if `used`.
  void add_lookup(u32 map, bool used) {
    bind_texture(map, small, texture_address(map));
    stage_count(2);
    set(bp::TevOrder{.map = {0, map}, .textured = {true, true}});
    set(bp::TevColor{.a = used ? ColorInput::tex : ColorInput::zero, .d = ColorInput::prev}, 1);
    set(bp::TevAlpha{.d = AlphaInput::prev}, 1);
  }
};

TEST_CASE_METHOD(StaleRig, "A texture that fits its region stays stale until it is invalidated") {
  load_texture(0, small, std::vector<u8>(small.size(), stale));
  REQUIRE(shown() == stale);
  SECTION("after the CPU writes over it") { overwrite(small, fresh); }
  SECTION("after a copy writes over it") {
    gpu().poke_color({0, 0}, grey(fresh));
    bp::Copy control;
    control.set_format(CopyFormat::r8);
    start_copy({0, 0, 24, 24}, control, texture_address(0));
  }
  CHECK(shown() == stale);
  GENERATE(false, true) ? invalidate_textures() : gpu().invalidate_textures();
  CHECK(shown() == fresh);
}

TEST_CASE_METHOD(StaleRig, "A texture larger than its region evicts itself") {
  begin(large);
  CHECK(shown() == fresh);
}

TEST_CASE_METHOD(StaleRig, "What does not reach a map's cache region leaves its texels stale") {
  begin(small);
  SECTION("another map's registers") {
    for (u32 map = 1; map < 8; ++map) {
      set(bp::TextureMode{.wrap_s = Wrap::repeat}, map);
      bind_texture(map, large, texture_address(map));
    }
  }
  SECTION("a draw with another map") { draw_with_map(4); }
  SECTION("its own wrap mode and filter") {
    set(bp::TextureMode{.wrap_s = Wrap::mirror, .magnify = Filter::linear});
  }
  SECTION("the field mode") { set(bp::FieldMode{true}); }
  SECTION("an address that no draw uses") {
    bind_texture(0, small, texture_address(1));
    bind_texture(0, small, texture_address(0));
  }
  SECTION("a palette load") { load_palette(0, random.bytes(line_size)); }
  SECTION("a preload") {
    set(bp::PreloadDestination{0x7000});
    set(bp::Preload{1});
  }
  SECTION("a look-up whose texel is not used") {
    share_region_with(1);
    add_lookup(1, false);
  }
  SECTION("a snapshot") { gpu().restore(gpu().snapshot()); }
  CHECK(shown() == stale);
  invalidate_textures();
  CHECK(shown() == fresh);
}

TEST_CASE_METHOD(StaleRig, "A map reads memory again once other texels have had its region") {
  begin(small);
  SECTION("those of another map") {
    share_region_with(4);
    draw_with_map(4);
  }
  SECTION("those of another map in the same draw") {
    share_region_with(1);
    add_lookup(1, true);
  }
  SECTION("those of another address") {
    bind_texture(0, small, texture_address(1));
    fill({0, 0, 2, 2});
    bind_texture(0, small, texture_address(0));
  }
  SECTION("those of another size") { bind_texture(0, {small.format, 8, 8}, texture_address(0)); }
  CHECK(shown() == fresh);
}

TEST_CASE_METHOD(StaleRig, "A new palette colours the stale indices") {
  constexpr TextureShape shape{TextureFormat::c8, 8, 8};
  const auto load_ramp = [&](int first) {
    std::vector<u8> entries;
    for (int index = 0; index < 256; ++index)
      entries.insert(entries.end(), {255, static_cast<u8>(first + index)});
    load_palette(0, entries);
  };
  load_ramp(0);
  begin(shape);
  load_ramp(100);
  CHECK(shown() == 100 + stale);
  invalidate_textures();
  CHECK(shown() == 100 + fresh);
}

TEST_CASE_METHOD(StaleRig, "A look-up whose texel is not used binds nothing, whoever watches") {
  const Recorder recorder(
      gpu(), GENERATE(Watch{}, Watch{.activity = true, .pixel = {}}, Watch{.pixel = Point{0, 0}}));
  load_texture(0, small, std::vector<u8>(small.size(), stale));
  set(bp::TevColor{.d = ColorInput::ras});
  set(bp::TevAlpha{.d = AlphaInput::ras});
  fill({0, 0, 2, 2});
  overwrite(small, fresh);
  show_texture();
  CHECK(shown() == fresh);
}

TEST_CASE_METHOD(StaleRig, "Gpu::texture shows the texels that were drawn") {
  begin(GENERATE(small, large));
  set(bp::Token{1});
  CHECK(inspected() == stale);
  invalidate_textures();
  CHECK(inspected() == fresh);
}

TEST_CASE_METHOD(StaleRig, "Gpu::texture binds nothing") {
  load_texture(0, small, std::vector<u8>(small.size(), stale));
  CHECK(inspected() == stale);
  overwrite(small, fresh);
  CHECK(shown() == fresh);
}

}  // namespace
}  // namespace vaquita::test
