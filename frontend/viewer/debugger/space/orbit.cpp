#include "viewer/debugger/space/orbit.hpp"

#include <algorithm>
#include <vaquita/api/animation.hpp>

namespace vaquita::viewer {
namespace {

constexpr float orbit_fov = 40;

}  // namespace

Matrix Orbit::view() const {
  return translate({0, 0, -1}) * rotate_x(pitch) * rotate_y(-yaw) * scale(1 / distance) *
         translate(-centre);
}

Vec2 Orbit::half_view() const {
  const float half_height = sine(orbit_fov / 2) / cosine(orbit_fov / 2);
  return {half_height * aspect, half_height};
}

void Orbit::fit(const Sphere& sphere) {
  centre = sphere.centre;
  distance = sphere.radius / std::min(half_view().x, half_view().y);
}

void Orbit::turn(Vec2 degrees) {
  yaw = std::remainder(yaw + degrees.x, 360.0F);
  pitch = std::clamp(pitch + degrees.y, -90.0F, 90.0F);
}

void Orbit::pan(Vec2 step) {
  const Vec3 across{-2 * step.x * half_view().x, 2 * step.y * half_view().y, 0};
  centre = centre + (rotate_y(yaw) * rotate_x(-pitch)).direction(across) * distance;
}

std::optional<Vec2> Orbit::project(Vec3 point) const {
  const Vec3 seen = view().point(point);
  if (!(seen.z < 0)) return {};
  return Vec2{0.5F - 0.5F * seen.x / (seen.z * half_view().x),
              0.5F + 0.5F * seen.y / (seen.z * half_view().y)};
}

Ray Orbit::ray_through(Vec2 place) const {
  const Matrix turned = rotate_y(yaw) * rotate_x(-pitch);
  return {
      centre + turned.column(2) * distance,
      turned.direction({(2 * place.x - 1) * half_view().x, (1 - 2 * place.y) * half_view().y, -1})};
}

Image Orbit::render(const SpaceScene& scene, int width) const {
  const auto even = [](float size) { return std::max(2, static_cast<int>(size) / 2 * 2); };
  const float columns =
      std::min({static_cast<float>(width), float{efb_width}, efb_height * aspect});
  const Target target{.width = even(columns),
                      .height = even(columns / aspect),
                      .format = PixelFormat::rgb8_z24,
                      .background = rgb(0x0D1015)};
  const auto draw = [&](Canvas& canvas) {
    canvas.set_camera({.eye = {},
                       .target = {0, 0, -1},
                       .fov = orbit_fov,
                       .pixel_aspect = aspect * static_cast<float>(target.height) /
                                       static_cast<float>(target.width),
                       .near = 0.02F,
                       .far = 10'000});
    scene.draw(canvas, view());
  };
  return vaquita::render(draw, target).color;
}

}  // namespace vaquita::viewer
