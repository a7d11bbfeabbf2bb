// The parts of a SpaceScene that no draw makes: the view volume, the lights and the normals.
#include <fmt/format.h>

#include <bit>

#include "gx/light_use.hpp"
#include "viewer/debugger/space/space_scene.hpp"

namespace vaquita::viewer {
namespace {

using inspect::DrawGeometry;
using inspect::PlacedVertex;

Sphere eye_bounds_of(const DrawGeometry& draw) {
  std::vector<Vec3> places;
  for (const PlacedVertex& vertex : draw.vertices) {
    if (!vertex.skipped && std::isfinite(length(as_vector(vertex.eye))))
      places.push_back(as_vector(vertex.eye));
  }
  return sphere_around(std::move(places));
}

}  // namespace

void SpaceScene::add_view_volume(const SpaceMap& map, SpaceOptions options) {
  const auto add_box = [&](float reach, Color near_ink, Color far_ink, Color side_ink) {
    const std::array<Vec2, 4> corners{
        {{-reach, -reach}, {reach, -reach}, {reach, reach}, {-reach, reach}}};
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const auto [x, y] = corners[i];
      const auto [next_x, next_y] = corners[(i + 1) % corners.size()];
      add_line(map.on_near_plane(x, y), map.on_near_plane(next_x, next_y), near_ink);
      add_line(map.on_far_plane(x, y), map.on_far_plane(next_x, next_y), far_ink);
      add_line(map.on_near_plane(x, y), map.on_far_plane(x, y), side_ink);
    }
  };
  const auto add_label = [&](std::optional<Vec3> place, const char* text, Color color) {
    if (place) labels_.push_back({*place, text, color});
  };
  constexpr float guard_band_reach = 2;
  if (options.guard_band)
    add_box(guard_band_reach, space_ink::guard_band, space_ink::guard_band, space_ink::guard_band);
  if (!options.frustum) return;
  add_box(1, space_ink::near_plane, space_ink::far_plane, space_ink::frustum);
  add_label(map.on_near_plane(1, -1), "near", space_ink::near_plane);
  add_label(map.on_far_plane(1, -1), "far", space_ink::far_plane);
}

void SpaceScene::add_lights(const DrawGeometry& own, const Registers& registers,
                            const SpaceMap& map) {
  const LightUse use(registers);
  const Sphere lit = eye_bounds_of(own);
  for (u32 left = use.any; left != 0; left &= left - 1) {
    const int light = std::countr_zero(left);
    const u32 base = xf::lights + light * xf::LightWords::size;
    const auto vector_at = [&](u32 word) {
      return Vec3{registers.xf_float(base + word), registers.xf_float(base + word + 1),
                  registers.xf_float(base + word + 2)};
    };
    const auto stored = unpack<xf::MaterialColor>(registers.xf[base + xf::LightWords::color]);
    const Color color = mix(from_bytes({stored.r, stored.g, stored.b}), white, 0.3F);

    // GX has no directional lights, so programs put them very far away. Those are drawn in reach.
    Vec3 eye = vector_at(xf::LightWords::position);
    const Vec3 away = eye - lit.centre;
    const float distance = std::hypot(away.x, away.y, away.z);
    const bool is_distant = distance > 1000 * lit.radius;
    if (is_distant) eye = lit.centre + away * (1.4F * lit.radius / distance);
    const std::optional<Vec3> place = map.from_eye(eye);
    if (!place) continue;
    add_vertex(points_, *place, color);
    labels_.push_back(
        {*place, fmt::format("light {}{}", light, is_distant ? ", distant" : ""), color});
    // The register holds the direction towards a spotlight, and its beam runs the other way.
    const bool has_cone =
        (use.as_spot >> light & 1) != 0 && vector_at(xf::LightWords::angle_attenuation).y != 0;
    const Vec3 beam = is_distant ? lit.centre - eye
                      : has_cone ? -vector_at(xf::LightWords::direction)
                                 : Vec3{};
    add_line(place, map.from_eye(eye + normalize(beam) * (0.5F * lit.radius)), color);
  }
}

void SpaceScene::add_normals(const DrawGeometry& own, const SpaceMap& map) {
  // On a fine mesh they are shorter, or they would hide it.
  const float share_of_radius =
      std::min(0.25F, 4 / std::sqrt(static_cast<float>(own.vertices.size())));
  const bool in_model = map.space() == Space::model;
  const float size = share_of_radius * (in_model ? own_bounds_ : eye_bounds_of(own)).radius;
  for (const PlacedVertex& vertex : own.vertices) {
    const std::optional<Vec3> foot = map.place_of(vertex, true);
    if (!foot) continue;
    const Vec3 step = normalize(as_vector(in_model ? vertex.normal : vertex.eye_normal)) * size;
    if (!(length(step) > 0)) continue;
    add_line(foot, in_model ? *foot + step : map.from_eye(as_vector(vertex.eye) + step),
             space_ink::normal);
  }
}

}  // namespace vaquita::viewer
