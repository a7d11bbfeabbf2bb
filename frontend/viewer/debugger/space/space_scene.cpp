#include "viewer/debugger/space/space_scene.hpp"

#include <algorithm>

namespace vaquita::viewer {
namespace {

using inspect::DrawGeometry;
using inspect::PlacedVertex;

/// The corners of a triangle in clip space, less what lies behind the camera or so near it that the
/// divide would throw it out of sight.
std::vector<Vec3> in_front_of_camera(const std::array<std::array<float, 4>, 3>& clip) {
  const float least_w = 1e-3F * std::max({clip[0][3], clip[1][3], clip[2][3]});
  std::vector<Vec3> corners;
  const auto add = [&](const std::array<float, 4>& corner) {
    if (const std::optional<Vec3> place = after_divide(corner)) corners.push_back(*place);
  };
  for (std::size_t i = 0; i < 3; ++i) {
    const auto& from = clip[i];
    const auto& to = clip[(i + 1) % 3];
    if (from[3] >= least_w) add(from);
    if ((from[3] >= least_w) == (to[3] >= least_w)) continue;
    const float share = (least_w - from[3]) / (to[3] - from[3]);
    add({mix(from[0], to[0], share), mix(from[1], to[1], share), mix(from[2], to[2], share),
         least_w});
  }
  return corners;
}

}  // namespace

SpaceScene::SpaceScene(const DrawGeometry& own, bool is_selected, const Registers& registers,
                       std::span<const DrawGeometry> others, SpaceOptions options) {
  const SpaceMap map(registers, own.vertices.empty() ? 0 : own.vertices.front().matrix_row,
                     options.space);
  for (const PlacedVertex& vertex : own.vertices)
    own_vertices_.push_back(map.place_of(vertex, true));
  add_draw(own, map, true, is_selected);
  own_bounds_ = sphere_around(draw_places_);
  for (const DrawGeometry& other : others) {
    if (other.command == own.command) continue;
    if (options.space == Space::clip || other.projection == map.projection()) {
      add_draw(other, map, false, false);
    } else {
      ++draws_left_out_;
    }
  }

  // A sky or a far horizon would leave all else too small to see.
  constexpr float outliers = 0.03F;
  whole_bounds_ = sphere_around(std::move(draw_places_), others.empty() ? 0 : outliers);
  if (options.space == Space::clip) {
    whole_bounds_ = {{}, options.guard_band ? 3.0F : 1.8F};
  } else {
    if (is_selected) whole_bounds_ = merged(whole_bounds_, own_bounds_);
    if (const std::optional<Vec3> camera = map.from_eye({}))
      whole_bounds_ = merged(whole_bounds_, {*camera, 0});
  }

  add_view_volume(map, options);
  if (options.lights) add_lights(own, registers, map);
  if (options.normals) add_normals(own, map);
}

void SpaceScene::add_draw(const DrawGeometry& draw, const SpaceMap& map, bool is_own,
                          bool is_selected) {
  std::vector<std::optional<Vec3>> places;
  std::vector<Color> colors;
  for (const PlacedVertex& vertex : draw.vertices) {
    if (places.emplace_back(map.place_of(vertex, is_own))) draw_places_.push_back(*places.back());
    // A black surface should still stand out from the background.
    const Color lit = from_bytes(vertex.color) * 0.6F + grey(0.2F);
    colors.push_back(is_selected ? mix(lit, space_ink::selected, 0.7F) : lit);
  }
  // The GPU keeps a triangle that is clockwise on the screen, unless it culls the front.
  const bool keeps_clockwise = draw.cull == Cull::none || draw.cull == Cull::back;
  const bool keeps_anticlockwise = draw.cull == Cull::none || draw.cull == Cull::front;

  std::vector<Vec3> outline;
  for (const std::array<u32, 3>& face : draw.faces) {
    const auto [a, b, c] = face;
    if (draw.primitive == Primitive::points) {
      if (places[a]) add_vertex(points_, *places[a], colors[a]);
      continue;
    }
    if (draw.primitive >= Primitive::lines) {
      add_line(places[a], places[b], colors[a]);
      continue;
    }
    outline.clear();
    if (places[a] && places[b] && places[c]) {
      outline = {*places[a], *places[b], *places[c]};
    } else if (map.space() == Space::clip) {
      outline =
          in_front_of_camera({draw.vertices[a].clip, draw.vertices[b].clip, draw.vertices[c].clip});
    }
    const auto add_side = [&](bool is_kept, bool reverse) {
      if (!is_kept && !is_selected) return;
      std::array shades{colors[face[0]], colors[face[reverse ? 2 : 1]],
                        colors[face[reverse ? 1 : 2]]};
      if (!is_kept) shades.fill(space_ink::culled_side);
      for (std::size_t i = 2; i < outline.size(); ++i)
        add_triangle({outline[0], outline[reverse ? i : i - 1], outline[reverse ? i - 1 : i]},
                     shades, draw.command);
    };
    add_side(keeps_anticlockwise, map.mirrors());
    add_side(keeps_clockwise, !map.mirrors());
    for (std::size_t i = 0; is_selected && i < outline.size(); ++i) {
      edges_.positions.insert(edges_.positions.end(),
                              {outline[i], outline[(i + 1) % outline.size()]});
    }
  }
}

void SpaceScene::add_triangle(std::array<Vec3, 3> corners, std::array<Color, 3> colors,
                              inspect::CommandIndex command) {
  // Many draws have no lighting of their own, and would show no shape without this.
  const Vec3 normal = normalize(cross(corners[1] - corners[0], corners[2] - corners[0]));
  const float shade = 0.75F + 0.3F * dot(normal, normalize({0.4F, 0.8F, 0.45F}));
  for (std::size_t i = 0; i < 3; ++i) add_vertex(triangles_, corners[i], colors[i] * shade);
  triangle_commands_.push_back(command);
}

void SpaceScene::add_vertex(Geometry& geometry, Vec3 place, Color color) {
  geometry.positions.push_back(place);
  geometry.colors.push_back(color);
}

void SpaceScene::add_line(std::optional<Vec3> from, std::optional<Vec3> to, Color color) {
  if (!from || !to) return;
  add_vertex(lines_, *from, color);
  add_vertex(lines_, *to, color);
}

void SpaceScene::draw(Canvas& canvas, const Matrix& pose) const {
  const auto draw_part = [&](const Geometry& part, const Material& material) {
    if (!part.positions.empty()) canvas.draw(part, material, pose);
  };
  draw_part(triangles_, {});
  // A camera that stands a little nearer keeps lines from sinking into their own triangles.
  Camera nearer = canvas.camera();
  nearer.near *= 1.004F;
  canvas.set_camera(nearer);
  draw_part(edges_, {.diffuse = space_ink::selected * 0.5F});
  // What is hidden shows faintly, so that the view volume can be followed through the scene.
  draw_part(lines_, {.diffuse = white.with_alpha(0.3F),
                     .blend = blend::alpha,
                     .depth_test = Compare::greater,
                     .depth_write = false});
  draw_part(lines_, {.thickness = 1.5F});
  draw_part(points_, {.thickness = 5});
}

std::optional<inspect::CommandIndex> SpaceScene::draw_along(const Ray& ray) const {
  std::optional<inspect::CommandIndex> nearest;
  float least = std::numeric_limits<float>::infinity();
  for (std::size_t triangle = 0; triangle < triangle_commands_.size(); ++triangle) {
    const std::optional<float> distance =
        distance_to(ray, std::span(triangles_.positions).subspan(3 * triangle, 3));
    if (!distance || *distance > least) continue;
    least = *distance;
    nearest = triangle_commands_[triangle];
  }
  return nearest;
}

}  // namespace vaquita::viewer
