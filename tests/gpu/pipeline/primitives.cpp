#include "support/gpu_test.hpp"

namespace vaquita::test {
namespace {

const std::vector<Vertex> clockwise_triangle{{0, 0}, {16, 0}, {0, 16}};
const std::vector<Vertex> anticlockwise_triangle{{20, 0}, {20, 16}, {36, 0}};

TEST_CASE_METHOD(Rig, "Each primitive is the triangles or lines that it stands for") {
  struct Assembly {
    Primitive primitive;
    Primitive pieces;
    std::vector<int> corners;
  };
  const Assembly assembly = GENERATE(
      Assembly{Primitive::quads, Primitive::triangles, {0, 1, 2, 0, 2, 3, 4, 5, 6}},
      Assembly{Primitive::quads2, Primitive::triangles, {0, 1, 2, 0, 2, 3, 4, 5, 6}},
      Assembly{Primitive::triangles, Primitive::triangles, {0, 1, 2, 3, 4, 5}},
      Assembly{Primitive::triangle_strip,
               Primitive::triangles,
               {0, 1, 2, 1, 3, 2, 2, 3, 4, 3, 5, 4, 4, 5, 6}},
      Assembly{Primitive::triangle_fan,
               Primitive::triangles,
               {0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 5, 0, 5, 6}},
      Assembly{Primitive::lines, Primitive::lines, {0, 1, 2, 3, 4, 5}},
      Assembly{Primitive::line_strip, Primitive::lines, {0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6}});
  CAPTURE(assembly.primitive);
  Random random(1);
  change(&bp::GenMode::cull, Cull::back);
  for (int round = 0; round < 6; ++round) {
    std::vector<Vertex> vertices(7);
    for (Vertex& v : vertices) v = {random.real(0, 64), random.real(0, 64), 0.5F, random.color()};
    std::vector<Vertex> pieces;
    for (const int corner : assembly.corners) pieces.push_back(vertices[corner]);
    const auto picture_of = [&](Primitive primitive, const std::vector<Vertex>& list) {
      fill({0, 0, 70, 70}, black);
      draw(primitive, list);
      return gpu().color_buffer({0, 0, 70, 70});
    };
    const Image expected = picture_of(assembly.pieces, pieces);
    REQUIRE(difference(picture_of(assembly.primitive, vertices), expected) == "");
  }
}

TEST_CASE_METHOD(Rig, "A draw may have no vertices, or 65535") {
  draw(Primitive::triangle_fan, {});
  std::vector<Vertex> fan(65535, {10, 0});
  fan.front() = {0, 0};
  fan.back() = {0, 10};
  draw(Primitive::triangle_fan, fan);
  CHECK(pixel(2, 2) == white);
  CHECK(gpu().draw_count() == 2);
}

TEST_CASE_METHOD(Rig, "The front of a triangle runs clockwise on the screen") {
  const Cull cull = GENERATE(Cull::none, Cull::back, Cull::front, Cull::all);
  if (GENERATE(false, true)) {
    // The same picture, through a viewport that runs the other way.
    set(xf::ViewportScale{512}, 1);
    projection(ProjectionKind::orthographic, {1.0F / 512, -1, 1.0F / 512, -1, 1, -1});
  }
  change(&bp::GenMode::cull, cull);
  draw(Primitive::triangles, clockwise_triangle);
  draw(Primitive::triangles, anticlockwise_triangle);
  CHECK((pixel(2, 2) == white) == (cull == Cull::none || cull == Cull::back));
  CHECK((pixel(22, 2) == white) == (cull == Cull::none || cull == Cull::front));
}

TEST_CASE_METHOD(Rig, "Lines and points are never culled") {
  change(&bp::GenMode::cull, GENERATE(Cull::back, Cull::front, Cull::all));
  set(bp::LinePoint{.line_width = 12, .point_size = 12});
  draw(Primitive::lines, {{0, 4}, {10, 4}, {10, 8}, {0, 8}});
  draw(Primitive::points, {{4, 20}});
  CHECK(std::array{pixel(4, 4), pixel(4, 8), pixel(4, 20)} == std::array{white, white, white});
}

TEST_CASE_METHOD(Rig, "Z-freeze takes depth from the plane of an earlier triangle") {
  // Its depth rises by 1/256 of the range with each column.
  const std::vector<Vertex> slope{{0, 100, 0}, {16, 100, 1.0F / 16}, {0, 116, 0}};
  SECTION("that was drawn") { draw(Primitive::triangles, slope); }
  SECTION("that was culled") {
    change(&bp::GenMode::cull, GENERATE(Cull::front, Cull::all));
    draw(Primitive::triangles, slope);
  }
  SECTION("that the scissor removed") {
    scissor({0, 0, 200, 50});
    draw(Primitive::triangles, slope);
  }
  SECTION("but not one that was rejected") {
    draw(Primitive::triangles, slope);
    draw(Primitive::triangles, {{-50, 0}, {-40, 0}, {-50, 10}});
  }
  set(bp::GenMode{.channels = 1, .z_freeze = true});
  fill({0, 0, 8, 8}, green);
  fill({60, 0, 70, 8}, red);
  CHECK(pixel(64, 4) == red);
  CHECK(depth(64, 4) == Approx(64.495 / 256 * 0xFF'FFFF).margin(64));
}

TEST_CASE_METHOD(Rig, "A line widens along one axis, and does not lengthen") {
  set(bp::LinePoint{.line_width = 24});
  SECTION("a flat one") {
    draw(Primitive::lines, {{10, 10}, {50, 30}});
    CHECK(drawn_area() == Rect{10, 8, 50, 32});
    for (int y = 16; y < 24; ++y) CHECK((pixel(30, y) == white) == (y >= 18 && y < 22));
  }
  SECTION("a steep one") {
    draw(Primitive::lines, {{30, 50}, {10, 10}});
    CHECK(drawn_area() == Rect{8, 10, 32, 50});
  }
  SECTION("less far where pixels are twice as high") {
    change(&bp::LinePoint::half_height, true);
    draw(Primitive::lines, {{10, 10}, {50, 10}});
    CHECK(drawn_area() == Rect{10, 9, 50, 11});
  }
}

TEST_CASE_METHOD(Rig, "A point is a square, measured in sixths of a pixel") {
  set(bp::LinePoint{.point_size = 252});
  draw(Primitive::points, {{50, 60}});
  CHECK(drawn_area() == Rect{29, 39, 71, 81});
}

TEST_CASE_METHOD(Rig, "Texture offsets spread a texture over points and across lines") {
  const u32 code = GENERATE(range(0U, 8U));
  const bool enabled = GENERATE(true, false);
  const int texels = enabled ? std::array{0, 16, 32, 64, 128, 256, 256, 256}[code] : 0;
  const auto across = [&](int step) { return static_cast<u8>(texels * (step + 0.495) / 16); };
  load_texture(0, {ramp_image(256, 256)});
  show_texture();
  set(bp::CoordScaleS{.size_minus_1 = 255, .line_offset = enabled, .point_offset = enabled});
  set(bp::CoordScaleT{.size_minus_1 = 255});
  set(bp::LinePoint{96, 96, code, code});
  draw(Primitive::points, {{8, 8}});
  draw(Primitive::lines, {{20, 8}, {60, 8}});
  CHECK(pixel(12, 5) == Rgba8{across(12), across(5)});
  CHECK(pixel(30, 12) == Rgba8{across(12)});
}

}  // namespace
}  // namespace vaquita::test
