// The facts that emu/gx derives from the registers, held against what the pipeline draws.
#include "gx/sampled_maps.hpp"

#include "gx/alpha_test.hpp"
#include "support/gpu_test.hpp"

namespace vaquita::test {
namespace {

/// Three stages that pass their rasterised colour on. The first looks up map 5 to no purpose.
Registers three_stages() {
  Registers registers = Registers::startup();
  registers.set(xf::TexGenCount{1});
  registers.set(bp::GenMode{.tex_coords = 1, .last_stage = 2});
  registers.set(bp::TevOrder{.map = {5}, .textured = {true}});
  registers.set(bp::TevOrder{}, 1);
  for (u32 stage = 0; stage < 3; ++stage) {
    registers.set(bp::TevColor{.d = ColorInput::ras}, stage);
    registers.set(bp::TevAlpha{.d = AlphaInput::ras}, stage);
  }
  return registers;
}

TEST_CASE("A map is sampled if its texel can reach the picture") {
  Registers registers = three_stages();
  CHECK(sampled_maps(registers).none());
  SECTION("through a later stage") { registers.set(bp::TevColor{.d = ColorInput::tex}, 2); }
  SECTION("as a z texture") { registers.set(bp::DepthTexture{.op = DepthTextureOp::add}); }
  SECTION("through the alpha combiner's comparison of the colour combiner's inputs") {
    registers.set(bp::TevColor{.b = ColorInput::tex}, 2);
    CHECK(sampled_maps(registers).none());
    registers.set(bp::TevAlpha{.c = AlphaInput::ras, .bias = TevBias::compare}, 2);
  }
  CHECK(sampled_maps(registers) == MapSet(1 << 5));
  CHECK(looked_up_maps(registers) == MapSet(1 << 5));

  registers.set(xf::TexGenCount{0});
  CHECK(sampled_maps(registers).none());
  CHECK(looked_up_maps(registers).none());
}

TEST_CASE("An indirect map is sampled if the coordinate that it moves is used") {
  Registers registers = three_stages();
  registers.set(bp::GenMode{.tex_coords = 1, .last_stage = 2, .indirect_stages = 1});
  registers.set(bp::IndirectSources{.map = {3}});
  registers.set(bp::IndirectCommand{.matrix = IndirectMatrixSlot::m0}, 1);
  registers.set(bp::TevOrder{.map = {6}, .textured = {true}}, 1);
  registers.set(bp::TevColor{.d = ColorInput::tex}, 2);
  CHECK(sampled_maps(registers) == MapSet(1 << 6));
  CHECK(looked_up_maps(registers) == MapSet(1 << 3 | 1 << 5 | 1 << 6));

  registers.set(bp::IndirectCommand{.add_previous = true}, 2);
  CHECK(sampled_maps(registers) == MapSet(1 << 3 | 1 << 6));
}

TEST_CASE_METHOD(Rig, "The texels of a map that is not sampled never reach the picture") {
  constexpr Rect area{0, 0, 8, 8};
  constexpr TextureShape shape{TextureFormat::rgba8, 8, 8};
  Random random(1);
  texgen_count(1);
  set(bp::PixelControl{PixelFormat::rgba6_z24});
  set(bp::ZMode{true, Compare::always, true});
  for (u32 map = 0; map < map_count; ++map) load_texture(map, shape, random.bytes(shape.size()));
  for (u32 column = 0; column < bp::IndirectMatrixColumn::slot.count; ++column)
    set(bp::IndirectMatrixColumn{300, 200, column % 3 == 2 ? 1U : 0U}, column);
  const auto drawn = [&] {
    fill(area, {200, 100, 50, 150}, {0, 0, 8, 8});
    return std::pair(gpu().color_buffer(area).pixels, gpu().depth_buffer(area).pixels);
  };

  for (int round = 0; round < 2000; ++round) {
    stage_count(1 + random.below(4));
    change(&bp::GenMode::indirect_stages, random.below(5));
    set(random.fields<bp::IndirectSources>());
    set(random.one_in(6) ? random.fields<bp::DepthTexture>() : bp::DepthTexture{});
    for (u32 stage = 0; stage < 4; ++stage) {
      set(random.fields<bp::TevOrder>(), stage / 2);
      set(random.fields<bp::TevColor>(), stage);
      set(random.fields<bp::TevAlpha>(), stage);
      set(random.fields<bp::IndirectCommand>(), stage);
    }
    const auto before = drawn();
    const MapSet sampled = sampled_maps(gpu().registers());
    for (u32 map = 0; map < map_count; ++map) {
      if (!sampled[map]) load_texture(map, shape, random.bytes(shape.size()));
    }
    invalidate_textures();
    CAPTURE(round);
    REQUIRE((drawn() == before));
  }
}

TEST_CASE("An alpha test can discard if some alpha fails it") {
  CHECK_FALSE(can_discard({}));
  CHECK_FALSE(can_discard({.func0 = Compare::less_equal, .ref0 = 255}));
  CHECK(can_discard({.func0 = Compare::less_equal, .ref0 = 254}));

  const bp::AlphaTest drops_zero{.func0 = Compare::greater};
  CHECK(can_discard(drops_zero));
  CHECK_FALSE(can_discard(drops_zero, 1));

  CHECK_FALSE(can_discard({Compare::less, 10, AlphaLogic::either, Compare::greater, 9}));
  CHECK(can_discard({Compare::less, 10, AlphaLogic::either, Compare::greater, 10}));
}

}  // namespace
}  // namespace vaquita::test
