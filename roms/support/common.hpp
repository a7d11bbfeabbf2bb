// Helpers that several ROMs use, but that are not the subject of any: the layout of panels,
// captions, glows and noise.
#pragma once

#include <string_view>
#include <vaquita/vaquita.hpp>

namespace vaquita::roms {

/// Sets the viewport to cell `number` of a grid over `area`, counting along its rows.
void enter_panel(Canvas& canvas, int number, int columns, int rows = 1,
                 Rect area = {0, 0, 640, 480});

/// A quad that covers `area` when it is seen through Camera::pixels.
Geometry rectangle(Rect area);
/// Draws without light, fog or depth. These change the camera.
void overlay(Canvas& canvas, const Geometry& geometry, Material material);
void fill_viewport(Canvas& canvas, const Material& material);

/// Writes text with a drop shadow, centred on a pixel of the viewport.
void caption(Canvas& canvas, std::string_view text, Point centre, Color color = white);
/// Writes text at the foot of the viewport.
void caption(Canvas& canvas, std::string_view text);

struct Spark {
  Vec3 position;
  float radius = 1;
  Color color = white;
};

/// Soft discs that face the camera and add their light.
class Glows {
 public:
  Glows();
  void draw(Canvas& canvas, const std::vector<Spark>& sparks) const;

 private:
  Material material_;
};

/// A number from 0 to 1 that looks random, but depends only on the arguments.
float random(int first, int second = 0);
/// Smooth noise from 0 to 1 that tiles the unit square. Each octave is twice as fine as the last.
float noise(Vec2 uv, int cells, int octaves = 1);

inline float fraction(float value) { return value - std::floor(value); }
/// Eases from 0 at `from` to 1 at `to`.
float ramp(float from, float to, float value);
/// The distance from the centre of a texture, which is 1 at the middle of its edges.
inline float radius_of(Vec2 uv) { return length({2 * uv.x - 1, 2 * uv.y - 1, 0}); }
/// The direction to the point of a ball that a sphere map shows at `uv`.
Vec3 ball_normal(Vec2 uv);
/// A point on a level circle round the y axis.
inline Vec3 orbit(float degrees, float radius, float height) {
  return {radius * sine(degrees), height, radius * cosine(degrees)};
}

/// A wall that tiles: its relief from 0 to 1, and its colour.
float masonry_height(Vec2 uv);
Color masonry_color(Vec2 uv);

}  // namespace vaquita::roms
