#include "console.hpp"

namespace vaquita::test {
namespace {

struct CoverageRig : ConsoleRig {
  CoverageRig() : ConsoleRig(PixelFormat::rgba6_z24) {}

  u32 viewport_offset_bits() { return pack(gpu().registers().get<xf::ViewportOffset>()); }
};

TEST_CASE_METHOD(CoverageRig, "A left edge covers a pixel up to 7/12") {
  viewport(from_bits(0x3F155500), 0, 100, 100);
  REQUIRE(viewport_offset_bits() == 0x43C44AAA);
  CHECK(covers(UnitQuad{}.left(0), 50, 0));

  viewport(from_bits(0x3F155501), 0, 100, 100);
  REQUIRE(viewport_offset_bits() == 0x43C44AAB);
  CHECK_FALSE(covers(UnitQuad{}.left(0), 50, 0));
}

TEST_CASE_METHOD(CoverageRig, "A quad one float wide covers the pixel whose 7/12 it spans") {
  constexpr u32 first = 0x3F1552FF;
  constexpr u32 last = 0x3F155501;
  constexpr float half_width = 2e-5F;
  viewport(0, 0, 100, 100);
  set(xf::ViewportScale{half_width});
  for (u32 shift = first; shift <= last; ++shift) {
    CAPTURE(shift);
    set(xf::ViewportOffset{(screen_origin + from_bits(shift)) + half_width});
    REQUIRE(covers({}, 0, 0) == (shift != first && shift != last));
  }
}

TEST_CASE_METHOD(CoverageRig, "A quad in the guard band is drawn as long as it touches the view") {
  viewport(100, 100, 100, 100);
  const auto drawn_from = [&](float left) {
    return covers(UnitQuad{}.left(left).right(left + 1), 76, 114);
  };
  CHECK(drawn_from(-2));
  CHECK(drawn_from(std::nextafter(-2.0F, 0.0F)));
  CHECK_FALSE(drawn_from(-2 - 0x1p-22F));
}

TEST_CASE_METHOD(CoverageRig, "Coverage changes between the same two floats as on a console") {
  struct Threshold {
    int column;
    u32 covering;
    u32 missing;
  };
  constexpr std::array<Threshold, 18> thresholds{{
      {0, 0xBF7D036A, 0xBF7D0369},
      {6, 0xBF5E4B19, 0xBF5E4B18},
      {12, 0xBF3F92C7, 0xBF3F92C6},
      {18, 0xBF20DA75, 0xBF20DA74},
      {24, 0xBF022223, 0xBF022222},
      {30, 0xBEC6D3A0, 0xBEC6D39F},
      {36, 0xBE8962FC, 0xBE8962FB},
      {42, 0xBE17E4B0, 0xBE17E4AF},
      {46, 0xBD8BF253, 0xBD8BF252},
      {53, 0x3D92C614, 0x3D92C616},
      {60, 0x3E58BF34, 0x3E58BF35},
      {66, 0x3EA9D03E, 0x3EA9D03F},
      {72, 0x3EE740E2, 0x3EE740E3},
      {78, 0x3F1258C3, 0x3F1258C4},
      {84, 0x3F311115, 0x3F311116},
      {90, 0x3F4FC967, 0x3F4FC968},
      {96, 0x3F6E81B9, 0x3F6E81BA},
      {99, 0x3F7DDDE2, 0x3F7DDDE3},
  }};
  viewport(0, 0, 100, 100);
  for (const Threshold& edge : thresholds) {
    CAPTURE(edge.column);
    CHECK(covers(UnitQuad{}.left(from_bits(edge.covering)), edge.column, 0));
    CHECK_FALSE(covers(UnitQuad{}.left(from_bits(edge.missing)), edge.column, 0));
  }

  viewport(100, 100, 200, 200);
  CHECK(covers(UnitQuad{}.left(from_bits(0xBF67777A)), 109, 105));
  CHECK_FALSE(covers(UnitQuad{}.left(from_bits(0xBF677779)), 109, 105));
}

}  // namespace
}  // namespace vaquita::test
