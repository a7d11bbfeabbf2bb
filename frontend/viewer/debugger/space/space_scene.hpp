// What the 3D view shows: draws in one space, with the view volume, lights and normals. It is drawn
// with the project's own API, on a Gpu of its own.
#pragma once

#include <span>
#include <vaquita/api/canvas.hpp>

#include "viewer/debugger/space/solids.hpp"
#include "viewer/debugger/space/spaces.hpp"

namespace vaquita::viewer {

struct SpaceOptions {
  Space space = Space::eye;
  bool whole_frame = true;
  bool frustum = true;
  bool guard_band = false;
  bool lights = true;
  bool normals = false;

  friend constexpr bool operator==(SpaceOptions, SpaceOptions) = default;
};

namespace space_ink {
inline constexpr Color selected = rgb(0xFAC85A);
inline constexpr Color culled_side = rgb(0xD2504A);
inline constexpr Color frustum = rgb(0xFFFFFF);
inline constexpr Color near_plane = rgb(0x78E2A0);
inline constexpr Color far_plane = rgb(0x9678FA);
inline constexpr Color guard_band = rgb(0x808080);
inline constexpr Color normal = rgb(0x50E6E6);
}  // namespace space_ink

class SpaceScene {
 public:
  struct Label {
    Vec3 place;
    std::string text;
    Color color;
  };

  SpaceScene() = default;
  /// The spaces, view volume and lights are those of `own`, whose state `registers` has. It is
  /// highlighted if `is_selected`. It may be among `others`.
  SpaceScene(const inspect::DrawGeometry& own, bool is_selected, const Registers& registers,
             std::span<const inspect::DrawGeometry> others, SpaceOptions options);

  /// `pose` takes the scene's space to the canvas's world.
  void draw(Canvas& canvas, const Matrix& pose) const;

  const Sphere& own_bounds() const { return own_bounds_; }
  /// Round most of the draws and the camera, or in clip space round the view volume.
  const Sphere& whole_bounds() const { return whole_bounds_; }
  /// Where each vertex of the own draw lies, if anywhere.
  std::span<const std::optional<Vec3>> own_vertices() const { return own_vertices_; }
  std::span<const Label> labels() const { return labels_; }
  /// How many draws are not shown, because their eye space is that of another kind of projection.
  std::size_t draws_left_out() const { return draws_left_out_; }
  /// The draw whose visible surface a ray meets first.
  std::optional<inspect::CommandIndex> draw_along(const Ray& ray) const;

 private:
  static Color from_bytes(Rgba8 color) { return rgb(color.r << 16 | color.g << 8 | color.b); }
  static void add_vertex(Geometry& geometry, Vec3 place, Color color);
  void add_draw(const inspect::DrawGeometry& draw, const SpaceMap& map, bool is_own,
                bool is_selected);
  void add_triangle(std::array<Vec3, 3> corners, std::array<Color, 3> colors,
                    inspect::CommandIndex command);
  void add_line(std::optional<Vec3> from, std::optional<Vec3> to, Color color);
  void add_view_volume(const SpaceMap& map, SpaceOptions options);
  void add_lights(const inspect::DrawGeometry& own, const Registers& registers,
                  const SpaceMap& map);
  void add_normals(const inspect::DrawGeometry& own, const SpaceMap& map);

  /// Only their anticlockwise sides are drawn.
  Geometry triangles_;
  std::vector<inspect::CommandIndex> triangle_commands_;
  Geometry lines_{.primitive = Primitive::lines};
  Geometry edges_{.primitive = Primitive::lines};  ///< Of the selected draw.
  Geometry points_{.primitive = Primitive::points};
  std::vector<Label> labels_;
  std::vector<std::optional<Vec3>> own_vertices_;
  std::vector<Vec3> draw_places_;  ///< Of all the vertices that are shown.
  Sphere own_bounds_;
  Sphere whole_bounds_;
  std::size_t draws_left_out_ = 0;
};

}  // namespace vaquita::viewer
