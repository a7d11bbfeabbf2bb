#include "coverage.hpp"

namespace vaquita::test {
namespace {

TEST_CASE_METHOD(Rig, "Random triangles cover the pixels whose centres they hold") {
  constexpr int size = 90;
  Random random(1);
  for (int round = 0; round < 400; ++round) {
    CAPTURE(round);
    const SnappedTriangle triangle(random, size);
    const Image expected = make_image(size, size, [&](int x, int y) {
      return triangle.covers({12 * x + 6, 12 * y + 6}) ? white : black;
    });
    fill(expected.bounds(), black);
    triangle.draw(*this);
    REQUIRE(difference(gpu().color_buffer(expected.bounds()), expected) == "");
  }
}

TEST_CASE_METHOD(Rig, "Colours are evaluated just short of the pixel's centre, and truncated") {
  draw(Primitive::quads, {{0, 0, 0.5F, {0, 0, 7, 255}},
                          {51, 0, 0.5F, {255, 0, 7, 0}},
                          {51, 25, 0.5F, {255, 250, 7, 0}},
                          {0, 25, 0.5F, {0, 250, 7, 255}}});
  const Image expected = make_image(51, 25, [](int x, int y) {
    return Rgba8{static_cast<u8>(5 * x + 2), static_cast<u8>(10 * y + 4), 7};
  });
  CHECK(difference(gpu().color_buffer(expected.bounds()), expected) == "");
}

TEST_CASE_METHOD(Rig, "Only texture coordinates are corrected for perspective") {
  // A wall from the left of the view at distance 1 to its right at distance 4.
  constexpr int width = 200;
  viewport(0, 0, width, 10);
  projection(ProjectionKind::perspective, {1, 0, 1, 0, -0.5F / 7.5F, -4 / 7.5F});
  load_texture(0, {ramp_image(256, 1)});
  const auto draw_wall = [&] {
    draw(Primitive::quads, {{-1, 1, -1, black, 0},
                            {4, 4, -4, grey(width), 256},
                            {4, -4, -4, grey(width), 256},
                            {-1, -1, -1, black, 0}});
    return gpu().color_buffer({0, 5, width, 6});
  };
  const auto along = [](int x) { return (x + 0.495) / width; };

  CHECK(difference(draw_wall(), make_image(width, 1, [](int x, int) { return grey(x); })) == "");
  const auto depth_at = [](double distance) {
    return (1 + (0.5 - 4 / distance) / 7.5) * 0xFF'FFFF;
  };
  for (const int x : {0, 77, 199})
    CHECK(depth(x, 5) == Approx(std::lerp(depth_at(1), depth_at(4), along(x))).margin(16));

  show_texture();
  const Image texels = make_image(width, 1, [&](int x, int) {
    return Rgba8{static_cast<u8>(256 * along(x) / 4 / std::lerp(1, 0.25, along(x)))};
  });
  CHECK(difference(draw_wall(), texels, 1) == "");
}

TEST_CASE_METHOD(Rig, "Depth is clamped for each pixel, after interpolation") {
  set(bp::ZMode{true, Compare::always, true});
  set(xf::ViewportScale{0x300'0000}, 2);
  set(xf::ViewportOffset{0x200'0000}, 2);
  draw(Primitive::quads, {{0, 0, 0}, {300, 0, 1}, {300, 4, 1}, {0, 4, 0}});
  CHECK(depth(50, 1) == 0);
  CHECK(depth(150, 1) == Approx(0.50495 * 0x100'0000).margin(32));
  CHECK(depth(250, 1) == 0xFF'FFFF);
}

}  // namespace
}  // namespace vaquita::test
