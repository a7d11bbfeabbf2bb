#include "support/gpu_test.hpp"

namespace vaquita::test {
namespace {

/// As the registers hold A and C.
float top_20_bits(double value) {
  return unpack<bp::FogA>(pack(bp::FogA{static_cast<float>(value)})).value;
}

struct FogRig : Rig {
  static constexpr Rgba8 surface{10, 240, 100};
  static constexpr Rgba8 fog{250, 0, 130};

  FogRig() {
    set(bp::ZMode{});
    set(bp::FogColor{fog.r, fog.g, fog.b});
  }

  static Rgba8 fogged(FogCurve curve, double distance) {
    const double t = std::clamp(distance, 0.0, 1.0);
    const double density = curve == FogCurve::linear        ? t
                           : curve == FogCurve::exp         ? 1 - std::exp2(-8 * t)
                           : curve == FogCurve::exp2        ? 1 - std::exp2(-8 * t * t)
                           : curve == FogCurve::reverse_exp ? std::exp2(-8 * (1 - t))
                                                            : std::exp2(-8 * (1 - t) * (1 - t));
    const auto share = static_cast<int>(256 * density);
    return make_color([&](int c) {
      return (channels(surface)[c] * (256 - share) + channels(fog)[c] * share) / 256;
    });
  }

  Image draw_at(u32 z, int width = 1) {
    flat_depth(z);
    fill({0, 0, width, 1}, surface);
    return gpu().color_buffer({0, 0, width, 1});
  }
};

TEST_CASE_METHOD(FogRig, "Every fog curve, under both projections") {
  // Fog from distance 20 to 150, between clip planes at 10 and 300, as a library sets it up.
  const FogCurve curve = GENERATE(FogCurve::linear, FogCurve::exp, FogCurve::exp2,
                                  FogCurve::reverse_exp, FogCurve::reverse_exp2);
  const bool perspective = GENERATE(false, true);
  constexpr u32 b_shift = 2;
  constexpr auto b = static_cast<u32>(8388638 * 300.0 / 290 / 2);
  const float a = top_20_bits(perspective ? 300.0 * 10 / (290 * 130 << b_shift) : 290.0 / 130);
  const float c = top_20_bits(perspective ? 20.0 / 130 : 10.0 / 130);
  set(bp::FogA{a});
  set(bp::FogBMagnitude{b});
  set(bp::FogBShift{b_shift});
  set(bp::FogMode{c, perspective ? ProjectionKind::perspective : ProjectionKind::orthographic,
                  curve});
  for (const u32 z : sweep(Sweep::sampled, 0, 0xFF'FFFF, 100)) {
    CAPTURE(curve, perspective, z);
    const double eye = perspective ? a * 0x1p24 / (b - (z >> b_shift)) : a * 0x1p-24 * z;
    REQUIRE(difference(draw_at(z), Image(1, 1, fogged(curve, eye - c)), 1) == "");
  }
}

TEST_CASE_METHOD(FogRig, "Fog blends in 256ths, and leaves alpha alone") {
  set(bp::FogMode{-77.5F / 256, ProjectionKind::orthographic, FogCurve::linear});
  CHECK(draw_at(0).at(0, 0) == fogged(FogCurve::linear, 77.5 / 256));

  set(bp::PixelControl{.format = PixelFormat::rgba6_z24});
  fill({0, 0, 2, 2}, {0, 0, 0, 65});
  CHECK(pixel(0, 0).a == 65);
}

TEST_CASE_METHOD(FogRig, "Infinite fog parameters give all or nothing") {
  constexpr u32 infinite = 0x7F8AB;  // The mantissa does not count.
  constexpr u32 sign = 0x80000;
  const auto with = [&](u32 a, u32 c) {
    load_bp(bp::FogA::slot.base, a);
    load_bp(bp::FogMode::slot.base,
            c | pack(bp::FogMode{0, ProjectionKind::orthographic, FogCurve::linear}));
    return draw_at(0x40'0000).at(0, 0);
  };
  CHECK(with(infinite, infinite) == fog);
  CHECK(with(infinite | sign, infinite) == surface);
  CHECK(with(infinite, infinite | sign) == surface);
  CHECK(with(infinite, 0) == fog);
  CHECK(with(0, infinite | sign) == fog);
}

TEST_CASE_METHOD(FogRig, "Range adjustment multiplies the distance, away from a centre column") {
  constexpr std::array<u32, 11> factors{256, 259, 262, 267, 274, 281, 290, 300, 311, 323, 350};
  const int center = GENERATE(320, 100);
  set(bp::FogRange{static_cast<u32>(center + screen_origin), true});
  for (u32 pair = 0; pair < 5; ++pair)
    set(bp::FogRangeFactors{factors[2 * pair + 1], factors[2 * pair + 2]}, pair);
  set(bp::FogA{1});
  set(bp::FogMode{0, ProjectionKind::orthographic, FogCurve::linear});

  const Image expected = make_image(efb_width, 1, [&](int x, int) {
    const double place = std::min(std::abs(x - center), 320) / 32.0;
    const auto entry = std::min<std::size_t>(static_cast<std::size_t>(place), 9);
    const double factor =
        std::lerp(factors[entry], factors[entry + 1], place - static_cast<double>(entry));
    return fogged(FogCurve::linear, 0.625 * factor / 256);
  });
  CHECK(difference(draw_at(0xA0'0000, efb_width), expected, 2) == "");
}

}  // namespace
}  // namespace vaquita::test
