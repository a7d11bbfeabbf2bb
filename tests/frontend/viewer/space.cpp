#include <vaquita/inspect.hpp>
#include <vaquita/vaquita.hpp>

#include "support/catch.hpp"
#include "viewer/debugger/space/orbit.hpp"

namespace vaquita::test {
namespace {

using viewer::Space;

bool is_near(std::optional<Vec3> actual, Vec3 expected) {
  return actual && length(*actual - expected) < 1e-3F;
}

/// A camera of 90 degrees at z = 4, with a triangle in front of it and another behind it.
struct TwoTriangles {
  inspect::Session session{animate(
      [](Canvas& canvas, int) {
        const Geometry triangle{.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}};
        canvas.set_camera({.eye = {0, 0, 4}, .fov = 90, .near = 1, .far = 10});
        canvas.draw(triangle, {}, translate({0, 0, 2}));
        canvas.draw(triangle, {}, translate({3, 0, 6}));
      },
      {.width = 64, .height = 64})};
  std::vector<inspect::DrawGeometry> draws = trace_geometry(session.inspector());
  const inspect::DrawGeometry& front = draws.at(draws.size() - 2);
  const inspect::DrawGeometry& behind = draws.back();
  Registers registers = session.inspector().registers_after(front.command);

  viewer::SpaceMap map(Space space) const {
    return {registers, front.vertices[0].matrix_row, space};
  }
};

TEST_CASE_METHOD(TwoTriangles, "the 3D view places vertices and planes in each space") {
  const inspect::PlacedVertex& right = front.vertices.at(1);
  CHECK(trace_geometry(session.inspector(), front.command).vertices.at(1).clip == right.clip);
  CHECK(is_near(map(Space::model).place_of(right, true), {1, 0, 0}));
  CHECK(is_near(map(Space::model).place_of(behind.vertices[0], false), {3, 0, 4}));
  CHECK(is_near(map(Space::eye).place_of(right, true), {1, 0, -2}));
  // Twice the near plane's distance is 5/9 of the way through the depth range.
  CHECK(is_near(map(Space::clip).place_of(right, true), {0.5F, 0, 1 - 2 * 5.0F / 9}));
  CHECK(is_near(map(Space::clip).from_eye({1, 0, -2}), {0.5F, 0, 1 - 2 * 5.0F / 9}));
  CHECK_FALSE(map(Space::clip).place_of(behind.vertices[0], false));
  CHECK(is_near(map(Space::eye).on_near_plane(1, -1), {1, -1, -1}));
  CHECK(is_near(map(Space::eye).on_far_plane(-1, 1), {-10, 10, -10}));
}

TEST_CASE_METHOD(TwoTriangles, "the 3D view draws and picks a triangle where it projects it") {
  const viewer::SpaceScene scene(front, true, registers, draws, {.frustum = false});
  const Vec3 in_front{0.3F, 0.3F, -2};
  viewer::Orbit orbit{.centre = {}, .yaw = 20, .aspect = 1.5F};
  orbit.fit(scene.whole_bounds());
  const auto pixel_at = [&](Vec3 point) {
    const Image image = orbit.render(scene, 600);
    const Vec2 place = orbit.project(point).value();
    return image.at(static_cast<int>(place.x * 600), static_cast<int>(place.y * 400));
  };
  const auto draw_at = [&](Vec3 point) {
    return scene.draw_along(orbit.ray_through(orbit.project(point).value()));
  };
  CHECK(pixel_at(in_front).g > 140);
  CHECK(draw_at(in_front) == front.command);
  CHECK(draw_at({3.3F, 0.3F, 2}) == behind.command);
  CHECK_FALSE(draw_at({-1, -1, -2}));

  // From the far side, the selected draw shows red, and the other is culled.
  orbit.turn({180, 0});
  CHECK(pixel_at(in_front).r > 2 * pixel_at(in_front).g);
  CHECK_FALSE(draw_at({3.3F, 0.3F, 2}));
}

}  // namespace
}  // namespace vaquita::test
