// What the CPU sees of the EFB: the bounding box, peeks and pokes.
#include "support/gpu_test.hpp"

namespace vaquita::test {
namespace {

TEST_CASE_METHOD(Rig, "The bounding box grows in whole quads") {
  CHECK(gpu().bounding_box() == BoundingBox{});
  fill({11, 21, 15, 22});
  CHECK(gpu().bounding_box() == BoundingBox{10, 15, 20, 21});
  fill({300, 3, 301, 5});
  CHECK(gpu().bounding_box() == BoundingBox{10, 301, 2, 21});
}

TEST_CASE_METHOD(Rig, "A write sets the bounding box, in stream order") {
  fill({0, 0, 600, 400});
  set(bp::BoundingBoxX{.left = 1023});
  set(bp::BoundingBoxY{33, 34});
  CHECK(gpu().bounding_box() == BoundingBox{1023, 0, 33, 34});
  fill({100, 100, 102, 102});
  CHECK(gpu().bounding_box() == BoundingBox{100, 101, 33, 101});
}

TEST_CASE_METHOD(Rig, "The bounding box leaves out what fails the alpha test") {
  load_texture(0, {make_image(16, 1, [](int x, int) {
                 return Rgba8{0, 0, 0, static_cast<u8>(x == 6 ? 255 : 0)};
               })});
  show_texture();
  set(bp::AlphaTest{.func0 = Compare::greater});
  fill({0, 0, 16, 4}, white, {0, 0, 16, 1});
  CHECK(gpu().bounding_box() == BoundingBox{6, 7, 0, 3});
}

TEST_CASE_METHOD(Rig, "The bounding box holds pixels that later draws hide, or that masks drop") {
  set(bp::BlendMode{});
  fill({10, 10, 20, 20});
  CHECK(gpu().bounding_box() == BoundingBox{10, 19, 10, 19});
}

TEST_CASE_METHOD(Rig, "Pokes keep their place among the draws") {
  fill({0, 0, 4, 4}, red);
  gpu().poke_color({1, 1}, green);
  gpu().poke_color({2, 2}, green);
  gpu().poke_depth({3, 3}, 0);
  fill({2, 2, 4, 4}, blue);
  CHECK(std::array{pixel(0, 0), pixel(1, 1), pixel(2, 2), pixel(3, 3)} ==
        std::array{red, green, blue, red});
}

TEST_CASE_METHOD(Rig, "Pokes obey the CPU's registers, not the stream's") {
  set(bp::PixelControl{.format = PixelFormat::rgba6_z24});
  set(bp::BlendMode{});
  gpu().poke_color({5, 5}, {65, 0, 0, 0});
  gpu().poke_color({5, 5}, {65, 130, 0, 0},
                   {.blend = {.blend = true,
                              .color_write = true,
                              .alpha_write = true,
                              .src = BlendFactor::one,
                              .dst = BlendFactor::one},
                    .constant_alpha = {195, true}});
  CHECK(pixel(5, 5) == Rgba8{130, 130, 0, 195});

  const PokeMode nearer{.depth = {true, Compare::less, true}};
  gpu().poke_depth({5, 5}, 100, nearer);
  gpu().poke_depth({5, 5}, 200, nearer);
  CHECK(depth(5, 5) == 100);
}

TEST_CASE_METHOD(Rig, "The CPU cannot reach outside the EFB") {
  const Point outside = GENERATE(Point{-1, 0}, Point{640, 0}, Point{0, 528});
  CHECK_THROWS_AS(gpu().peek_color(outside), Error);
  CHECK_THROWS_AS(gpu().peek_depth(outside), Error);
  CHECK_THROWS_AS(gpu().poke_color(outside, red), Error);
  CHECK_THROWS_AS(gpu().poke_depth(outside, 0), Error);
}

TEST_CASE_METHOD(Rig, "A depth image keeps all 24 bits") {
  gpu().poke_depth({1, 0}, 0x123456);
  CHECK(to_image(gpu().depth_buffer({0, 0, 2, 1})).pixels ==
        std::vector{white, Rgba8{0x12, 0x34, 0x56}});
}

}  // namespace
}  // namespace vaquita::test
