// Steps keep the numbers that they have in the console's test. Its author marks 6, 11 and 12 as
// broken, so they are left out. The columns are those that the test probed when its results were
// taken, 24 to the right of those in its source.
#include "console.hpp"

namespace vaquita::test {
namespace {

/// The view spans columns 100 to 149, and the guard band 75 to 174.
struct ClippingRig : ConsoleRig {
  ClippingRig() { viewport(100, 0, 50, 50); }

  bool draws(const UnitQuad& quad, int column = 149) { return covers(quad, column, 25); }
  void disable_cutting() { set(xf::ClipDisable{.cutting = true}); }
};

UnitQuad wedge(float left, float top_right, float bottom_right) {
  UnitQuad quad = UnitQuad{}.left(left);
  quad.top_right.x = top_right;
  quad.bottom_right.x = bottom_right;
  quad.bottom_right.y = 1;
  return quad;
}

TEST_CASE_METHOD(ClippingRig, "Clipping 0 to 5: drawing goes on into the guard band") {
  CHECK(draws({}));
  CHECK(draws(UnitQuad{}.left(-1.8F), 99));
  CHECK(draws(UnitQuad{}.left(-2.5F), 75));
  CHECK(draws(wedge(-1.5F, 1.5F, 1.5F), 104));
  CHECK(draws(wedge(-2.5F, 2.5F, 2.5F), 75));
  CHECK_FALSE(draws(wedge(-1.8F, 1.5F, -1.2F)));
}

TEST_CASE_METHOD(ClippingRig, "Clipping 7 to 10: both z planes reject, even with cutting off") {
  set(xf::ClipDisable{.cutting = GENERATE(false, true)});
  CHECK_FALSE(draws(UnitQuad{}.depth(1.1F)));
  CHECK_FALSE(draws(UnitQuad{}.depth(-0.00001F)));
}

TEST_CASE_METHOD(ClippingRig, "Clipping 13 to 15: the near plane cuts, unless cutting is off") {
  UnitQuad quad;
  quad.top_left.z = 1.5F;
  CHECK_FALSE(draws(quad));
  disable_cutting();
  CHECK(draws(quad));
  quad.top_left.z = quad.top_right.z = quad.bottom_left.z = 65537;
  CHECK(draws(quad));
}

TEST_CASE_METHOD(ClippingRig, "Clipping 16 to 21: the z planes, to the last bit") {
  projection(ProjectionKind::orthographic,
             {1, 0, 1, 0, from_bits(0xBC257EB6), from_bits(0xBF814AFE)});
  const auto drawn_at = [&](u32 z) { return draws(UnitQuad{}.depth(from_bits(z))); };
  CHECK(drawn_at(0xBF800001));
  CHECK(drawn_at(0xBF800000));
  CHECK(drawn_at(0xBF7FFFDE));
  CHECK_FALSE(drawn_at(0xBF7FFFDD));
  CHECK(drawn_at(0xC2C7FFFF));
  CHECK_FALSE(drawn_at(0xC2C80000));
}

}  // namespace
}  // namespace vaquita::test
