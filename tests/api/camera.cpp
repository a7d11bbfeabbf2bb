#include <numbers>

#include "api/rendering.hpp"

namespace vaquita::test {
namespace {

Rect seen_through(const Camera& camera, Rect viewport = {0, 0, 64, 64}) {
  return drawn_area(render_small([&](Canvas& canvas) {
    canvas.set_camera(camera);
    canvas.set_viewport(viewport);
    canvas.draw(shapes::square());
  }));
}

TEST_CASE("Sine and cosine are as close as a float can be, and exact at right angles") {
  for (int tenths = -8000; tenths < 8000; tenths += 7) {
    const float degrees = static_cast<float>(tenths) / 10;
    REQUIRE(sine(degrees) ==
            Approx(std::sin(degrees * std::numbers::pi / 180)).margin(4e-8).epsilon(0));
    REQUIRE(cosine(degrees) ==
            Approx(std::cos(degrees * std::numbers::pi / 180)).margin(4e-8).epsilon(0));
  }
  CHECK(rotate_z(90).point({1, 0, 0}) == Vec3{0, 1, 0});
  CHECK(rotate_y(-270).point({0, 0, 1}) == Vec3{1, 0, 0});
}

TEST_CASE("A matrix's inverse undoes it, and its normals stay upright") {
  const Matrix matrix = translate({1, 2, 3}) * rotate({1, 1, 0}, 40) * scale({2, -3, 0.5F});
  CHECK(length(matrix.inverse().point(matrix.point({4, 5, 6})) - Vec3{4, 5, 6}) < 1e-5);
  const Vec3 normal = matrix.for_normals().direction({1, 1, 0});
  CHECK(dot(normal, matrix.direction({1, -1, 7})) == Approx(0).margin(1e-5));
  CHECK(dot(normal, matrix.direction({1, 1, 0})) > 0);
}

TEST_CASE("A camera shows things at the size that its settings give") {
  CHECK(seen_through({.eye = {0, 0, 4}, .fov = 90}) == Rect{24, 24, 40, 40});
  CHECK(seen_through({.eye = {0, 0, 8}, .fov = 90}) == Rect{28, 28, 36, 36});
  CHECK(seen_through({.eye = {0, 0, 4}, .fov = 90, .zoom = 2}) == Rect{16, 16, 48, 48});
  CHECK(seen_through({.eye = {0, 0, 4}, .fov = 90, .pixel_aspect = 2}) == Rect{28, 24, 36, 40});
  CHECK(seen_through({.eye = {2, 1, 4}, .target = {2, 1, 0}, .fov = 90}) == Rect{8, 32, 24, 48});
  CHECK(
      seen_through({.eye = {0, 0, 50}, .projection = ProjectionKind::orthographic, .height = 4}) ==
      Rect{16, 16, 48, 48});
}

TEST_CASE("A viewport keeps shapes square, and keeps them in") {
  CHECK(seen_through({.eye = {0, 0, 2}, .fov = 90}, {0, 32, 64, 64}) == Rect{24, 40, 40, 56});
  CHECK(seen_through({.eye = {0, 0, 0.7F}, .fov = 90}, {10, 20, 30, 50}) == Rect{10, 20, 30, 50});
}

TEST_CASE("Depth runs from 0 at the near plane to its largest value at the far one") {
  const auto drawing = [](Canvas& canvas) {
    canvas.set_camera({.near = 1, .far = 11});
    canvas.draw(shapes::square());
  };
  const double expected = 0xFF'FFFF * (1 - 1 / 5.0) / (1 - 1 / 11.0);
  CHECK(render(drawing, exact_target).depth.at(32, 32) == Approx(expected).margin(4).epsilon(0));
}

}  // namespace
}  // namespace vaquita::test
