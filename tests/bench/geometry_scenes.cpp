// Scenes whose cost is in their vertices and primitives.
#include "bench/scenes.hpp"

namespace vaquita::bench {
namespace {

Scene lit_meshes(std::string name, const std::vector<Light>& lights) {
  constexpr u32 copies = 12;
  const Geometry torus = shapes::torus(0.4F, 96);
  const auto draw = [lights, mesh = DisplayList(torus)](Canvas& canvas, int frame) {
    canvas.set_camera({.eye = {0, 0, 11}});
    for (const Light& light : lights) canvas.add_light(light);
    for (u32 copy = 0; copy < copies; ++copy) {
      canvas.draw(mesh, {},
                  translate({4 * scatter(copy, 0), 3 * scatter(copy, 1), 0}) *
                      rotate_x(static_cast<float>(40 * copy + frame)));
    }
  };
  return {std::move(name), "triangle", static_cast<double>(copies * torus.indices.size()) / 3,
          draw};
}

std::vector<Light> spot_lights() {
  std::vector<Light> lights;
  for (u32 light = 0; light < max_lights; ++light) {
    lights.emplace_back(SpotLight{.position = {5 * scatter(light, 0), 4 * scatter(light, 1), 6},
                                  .direction = {0, 0, -1},
                                  .color = grey(0.6F),
                                  .attenuation = {1, 0.02F, 0.01F}});
  }
  return lights;
}

Scene of_geometry(std::string name, std::string unit, u32 count, Geometry geometry,
                  const Camera& camera) {
  for (u32 vertex = 0; vertex < geometry.positions.size(); ++vertex) {
    geometry.colors.push_back({0.5F + scatter(vertex, 3) / 2, 0.5F + scatter(vertex, 4) / 2, 0.8F});
  }
  return {std::move(name), std::move(unit), static_cast<double>(count),
          [geometry, camera](Canvas& canvas, int frame) {
            canvas.set_camera(camera);
            canvas.draw(geometry, {.faces = Faces::both, .thickness = 2},
                        rotate_z(static_cast<float>(frame)));
          }};
}

/// Every triangle reaches from in front of the eye to behind it, and out of the guard band.
Scene heavy_clipping() {
  constexpr u32 count = 10'000;
  Geometry needles;
  for (u32 i = 0; i < count; ++i) {
    const Vec3 tip{4 * scatter(i, 0), 3 * scatter(i, 1), -4};
    needles.positions.insert(
        needles.positions.end(),
        {tip, {3 * tip.x, 3 * tip.y, 6}, {3 * tip.x + 0.02F, 3 * tip.y + 0.02F, 6}});
  }
  return of_geometry("clipping", "triangle", count, needles, {});
}

Scene small_primitives(std::string name, std::string unit, Primitive primitive, u32 count) {
  Geometry geometry{primitive};
  for (u32 i = 0; i < count; ++i) {
    const Vec3 start{scatter(i, 0), scatter(i, 1), 0};
    geometry.positions.push_back(start);
    if (primitive == Primitive::lines)
      geometry.positions.push_back(start + Vec3{scatter(i, 2), scatter(i, 5), 0} * 0.1F);
  }
  return of_geometry(std::move(name), std::move(unit), count, geometry, flat_camera);
}

}  // namespace

std::vector<Scene> geometry_scenes() {
  return {lit_meshes("1-light", {DirectionalLight{}}), lit_meshes("8-spot-lights", spot_lights()),
          heavy_clipping(), small_primitives("lines", "line", Primitive::lines, 20'000),
          small_primitives("points", "point", Primitive::points, 50'000)};
}

}  // namespace vaquita::bench
