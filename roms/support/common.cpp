#include "common.hpp"

namespace vaquita::roms {

void enter_panel(Canvas& canvas, int number, int columns, int rows, Rect area) {
  const int column = number % columns;
  const int row = number / columns;
  // Edges stay even, so that a panel can be cleared or copied.
  const auto x = [&](int edge) { return area.left + area.width() * edge / columns / 2 * 2; };
  const auto y = [&](int edge) { return area.top + area.height() * edge / rows / 2 * 2; };
  constexpr int gutter = 2;
  canvas.set_viewport({x(column), y(row), x(column + 1) - (column + 1 < columns ? gutter : 0),
                       y(row + 1) - (row + 1 < rows ? gutter : 0)});
}

Geometry rectangle(Rect area) {
  const auto corner = [](int x, int y) {
    return Vec3{static_cast<float>(x), static_cast<float>(y), 0};
  };
  return {.primitive = Primitive::quads,
          .positions = {corner(area.left, area.top), corner(area.left, area.bottom),
                        corner(area.right, area.bottom), corner(area.right, area.top)},
          .uvs = {{0, 0}, {0, 1}, {1, 1}, {1, 0}}};
}

void overlay(Canvas& canvas, const Geometry& geometry, Material material) {
  material.depth_test = Compare::always;
  material.depth_write = false;
  material.fogged = false;
  material.faces = Faces::both;
  canvas.set_camera(Camera::pixels(canvas.viewport()));
  canvas.draw(geometry, material);
}

void fill_viewport(Canvas& canvas, const Material& material) {
  overlay(canvas, rectangle({0, 0, canvas.viewport().width(), canvas.viewport().height()}),
          material);
}

Glows::Glows()
    : material_{
          .texture = Texture(
              paint(64, 64,
                    [](Vec2 uv) {
                      const float r = radius_of(uv);
                      return grey(ramp(1, 0, r) * 1.2F / (1 + 14 * r * r));
                    }),
              {.format = TextureFormat::i8, .mipmaps = true, .sampling = {.wrap = Wrap::clamp}}),
          .blend = {BlendFactor::one, BlendFactor::one},
          .depth_write = false,
          .fogged = false} {}

void Glows::draw(Canvas& canvas, const std::vector<Spark>& sparks) const {
  const Matrix facing = canvas.camera().view().inverse();
  Geometry quads{.primitive = Primitive::quads};
  for (const Spark& spark : sparks) {
    for (const Vec2 uv : {Vec2{0, 0}, {0, 1}, {1, 1}, {1, 0}}) {
      const Vec3 corner = facing.direction({2 * uv.x - 1, 1 - 2 * uv.y, 0});
      quads.positions.push_back(spark.position + corner * spark.radius);
      quads.colors.push_back(spark.color);
      quads.uvs.push_back(uv);
    }
  }
  canvas.draw(quads, material_);
}

float ramp(float from, float to, float value) {
  const float t = std::clamp((value - from) / (to - from), 0.0F, 1.0F);
  return t * t * (3 - 2 * t);
}

Vec3 ball_normal(Vec2 uv) {
  const float r = radius_of(uv);
  return normalize({2 * uv.x - 1, 1 - 2 * uv.y, std::sqrt(std::max(0.0F, 1 - r * r))});
}

}  // namespace vaquita::roms
