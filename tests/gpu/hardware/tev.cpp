#include "console.hpp"

namespace vaquita::test {
namespace {

struct TevRig : ConsoleRig {
  explicit TevRig(PixelFormat format = PixelFormat::rgb8_z24) : ConsoleRig(format) {
    viewport(0, 0, 4, 4);
  }

  void set_red(TevRegister which, int value) { tev_color(which, {static_cast<s16>(value)}); }

  Rgba8 output(std::initializer_list<bp::TevColor> stages) {
    u32 count = 0;
    for (const bp::TevColor& stage : stages) set(stage, count++);
    stage_count(count);
    draw_quad();
    return probe(1, 1);
  }

  /// All 11 bits of a stage's red result: one draw shifts its low bits into view, another its high.
  int result(bp::TevColor stage) {
    constexpr bp::TevColor quadruple{.a = ColorInput::prev, .scale = TevScale::x4};
    constexpr bp::TevColor halve{.d = ColorInput::prev, .scale = TevScale::half};
    const int low = output({stage, quadruple}).r;
    const int high = output({stage, halve, halve, halve}).r;
    return 64 * sign_extend(high / 8, 5) + low / 4;
  }

  int mix(int a, int b, int c, bp::TevColor stage) {
    set_red(TevRegister::c0, a);
    set_red(TevRegister::c1, b);
    set_red(TevRegister::c2, c);
    stage.a = ColorInput::c0;
    stage.b = ColorInput::c1;
    stage.c = ColorInput::c2;
    return result(stage);
  }

  void check_range(Sweep extent) {
    for (const int value : sweep(extent, -1024, 1022, 200)) {
      set_red(TevRegister::c0, value);
      REQUIRE(result({.d = ColorInput::c0}) == value);
    }
  }

  void check_random_mixes(int count) {
    Random random(1);
    for (int round = 0; round < count; ++round) {
      const int a = random.between(-1024, 1023);
      const int b = random.between(-1024, 1023);
      const int c = random.between(-1024, 1023);
      const bp::TevColor stage{.bias = random.up_to(TevBias::minus_half),
                               .subtract = random.one_in(2),
                               .clamp = random.one_in(2),
                               .scale = random.up_to(TevScale::half)};
      CAPTURE(a, b, c, pack(stage));
      REQUIRE(mix(a, b, c, stage) == tev_arithmetic(stage, a, b, c, 0));
    }
  }
};

TEST_CASE_METHOD(TevRig, "TEV registers hold 11 signed bits") { check_range(Sweep::sampled); }
TEST_CASE_METHOD(TevRig, "TEV registers hold 11 signed bits, all values", "[.full]") {
  check_range(Sweep::full);
}

TEST_CASE_METHOD(TevRig, "Random TEV mixes") { check_random_mixes(1500); }
TEST_CASE_METHOD(TevRig, "Random TEV mixes, as many as on the console", "[.full]") {
  check_random_mixes(61'440);
}

TEST_CASE_METHOD(TevRig, "TEV rounding and saturation") {
  CHECK(mix(0, 255, 128, {}) == 128);
  CHECK(mix(0, 128, 1, {}) == 1);
  CHECK(mix(0, 128, 1, {.subtract = true}) == 0);
  CHECK(mix(-1, 300, -200, {.bias = TevBias::minus_half, .scale = TevScale::x2}) == 162);
  CHECK(mix(255, 255, 0, {.bias = TevBias::plus_half, .scale = TevScale::x4}) == 1023);
  CHECK(mix(255, 0, 0, {.bias = TevBias::minus_half, .subtract = true, .scale = TevScale::x4}) ==
        -1024);
  CHECK(mix(201, 0, 0, {.subtract = true, .scale = TevScale::half}) == -101);
}

TEST_CASE("The alpha combiner compares the colour combiner's reds") {
  TevRig rig(PixelFormat::rgba6_z24);
  rig.set(bp::TevAlpha{
      .a = AlphaInput::c0, .b = AlphaInput::c1, .c = AlphaInput::c2, .bias = TevBias::compare});
  rig.set_red(TevRegister::c0, 127);
  rig.set_red(TevRegister::c1, 127);
  const auto alpha_with = [&](s16 level) {
    rig.tev_color(TevRegister::c2, {level, 0, 0, 255});
    return rig.output({{.a = ColorInput::c2, .b = ColorInput::c1}}).a;
  };
  CHECK(alpha_with(127) == 0);
  CHECK(alpha_with(128) == 255);
}

TEST_CASE_METHOD(TevRig, "Every konst selector") {
  std::array<Rgba8, 4> konsts;
  for (int index = 0; index < 4; ++index) {
    konsts[index] = make_color([&](int c) { return 10 + 10 * c + 50 * index; });
    tev_konst(index, konsts[index]);
  }
  set(bp::TevAlpha{.d = AlphaInput::konst});
  for (u32 code = 0; code < 32; ++code) {
    CAPTURE(code);
    const auto selector = static_cast<Konst>(code);
    set(bp::TevKonstSelect{.color = {selector}, .alpha = {selector}});
    CHECK(output({{.d = ColorInput::konst}, {.d = ColorInput::prev}}).r ==
          konst_value(selector, konsts, 0));
    CHECK(output({{.d = ColorInput::konst}, {.d = ColorInput::prev_a}}).r ==
          konst_value(selector, konsts, 3));
  }
}

TEST_CASE_METHOD(TevRig, "The TEV's half is 128") { CHECK(result({.d = ColorInput::half}) == 128); }

}  // namespace
}  // namespace vaquita::test
