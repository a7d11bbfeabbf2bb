// Sprites and text are textured quads, seen through a camera whose unit is a pixel.
#include <vaquita/api/canvas.hpp>

#include "api/sprites/font.hpp"
#include "base/require.hpp"

namespace vaquita {
namespace api {
namespace {

constexpr std::size_t tab_columns = 4;

/// Like a Rect, but between any two points.
struct Patch {
  Vec2 corner;
  Vec2 size;
};

Vec2 to_vec2(int x, int y) { return {static_cast<float>(x), static_cast<float>(y)}; }
Patch to_patch(Rect area) {
  return {to_vec2(area.left, area.top), to_vec2(area.width(), area.height())};
}

Rect all_texels(const Texture& texture) {
  return {0, 0, static_cast<int>(texture.shape().width), static_cast<int>(texture.shape().height)};
}

/// The quad's texture coordinates count in texels.
void add_quad(Geometry& quads, Patch pixels, Patch texels) {
  for (const Vec2 part : {Vec2{0, 0}, {0, 1}, {1, 1}, {1, 0}}) {
    const auto point_of = [part](Patch patch) {
      return patch.corner + Vec2{part.x * patch.size.x, part.y * patch.size.y};
    };
    quads.positions.push_back({point_of(pixels).x, point_of(pixels).y, 0});
    quads.uvs.push_back(point_of(texels));
  }
}

void draw_over(Canvas& canvas, const Geometry& quads, Material material, const Matrix& pose) {
  if (material.texture) {
    const Vec2 size = to_patch(all_texels(*material.texture)).size;
    material.coords = TexGen::uv(scale({1 / size.x, 1 / size.y, 1}));
  }
  material.depth_test = Compare::always;
  material.depth_write = false;
  material.fogged = false;
  material.faces = Faces::both;
  const Camera camera = canvas.camera();
  canvas.set_camera(Camera::pixels(canvas.viewport()));
  try {
    canvas.draw(quads, material, pose);
  } catch (...) {
    canvas.set_camera(camera);
    throw;
  }
  canvas.set_camera(camera);
}

bool has_a_texel_to_each_pixel(const Sprite& sprite, Vec2 pixels, Vec2 texels) {
  const Vec2 corner = sprite.position;
  return sprite.angle == 0 && corner == Vec2{std::floor(corner.x), std::floor(corner.y)} &&
         texels == Vec2{std::abs(pixels.x), std::abs(pixels.y)};
}

/// Splits UTF-8 into lines that have one char for each column.
std::vector<std::string> lines_of(std::string_view text) {
  std::vector<std::string> lines(1);
  for (const char byte : text) {
    const bool continues_character = (static_cast<u8>(byte) & 0xC0) == 0x80;
    if (byte == '\n') {
      lines.emplace_back();
    } else if (byte == '\t') {
      lines.back().append(tab_columns - lines.back().size() % tab_columns, ' ');
    } else if (byte != '\r' && !continues_character) {
      lines.back() += byte;
    }
  }
  return lines;
}

}  // namespace
}  // namespace api

void Canvas::draw_sprite(const Sprite& sprite) {
  require(sprite.texture || sprite.size, "a sprite needs a texture or a size");
  Material material{.diffuse = sprite.color, .blend = sprite.blend};
  api::Patch texels{};
  if (sprite.texture) {
    const Rect all = api::all_texels(*sprite.texture);
    const Rect source = sprite.source.value_or(all);
    require(!source.empty() && source.intersect(all) == source,
            "a sprite cannot show ({}, {}) to ({}, {}) of a texture of {}x{}", source.left,
            source.top, source.right, source.bottom, all.right, all.bottom);
    texels = api::to_patch(source);
  }
  const Vec2 size = sprite.size.value_or(texels.size);
  require(std::isfinite(size.x + size.y + sprite.position.x + sprite.position.y + sprite.angle),
          "a sprite's position, size or angle holds NaN or infinity");
  if (size.x == 0 || size.y == 0) return;
  if (sprite.texture) {
    Sampling sampling = sprite.texture->sampling();
    sampling.wrap = sampling.wrap_t = Wrap::clamp;
    // Rounding would make a linear filter mix in a little of the next texel.
    if (api::has_a_texel_to_each_pixel(sprite, size, texels.size))
      sampling.filter = Filter::nearest;
    // Half a texel's margin keeps the filter from reaching the sprite's neighbours in a sheet.
    if (sprite.source && sampling.filter == Filter::linear)
      texels = {texels.corner + Vec2{0.5F, 0.5F}, texels.size - Vec2{1, 1}};
    material.texture = sprite.texture->sampled(sampling);
  }

  Geometry quad{.primitive = Primitive::quads};
  api::add_quad(quad, {size * -0.5F, size}, texels);
  const Vec2 centre = sprite.position + Vec2{std::abs(size.x), std::abs(size.y)} * 0.5F;
  // With y pointing down, what looks anticlockwise is a negative angle.
  api::draw_over(*this, quad, material,
                 translate({centre.x, centre.y, 0}) * rotate_z(-sprite.angle));
}

void Canvas::draw_text(std::string_view text, Point position, const TextStyle& style) {
  namespace font = api::font;
  require(style.scale >= 1, "the scale of text is 1 or more, not {}", style.scale);
  const auto dot_size = static_cast<float>(style.scale);
  const Vec2 cell = api::to_vec2(font::glyph_width, font::glyph_height) * dot_size;
  Geometry quads{.primitive = Primitive::quads};
  Vec2 pen = api::to_vec2(0, position.y);
  for (const std::string& line : api::lines_of(text)) {
    const float width = static_cast<float>(line.size()) * cell.x - dot_size;
    pen.x = static_cast<float>(position.x);
    if (style.align == Align::centre) pen.x -= std::floor(width / 2);
    if (style.align == Align::right) pen.x -= width;
    for (const char character : line) {
      if (character != ' ')
        api::add_quad(quads, {pen, cell}, api::to_patch(font::glyph(character)));
      pen.x += cell.x;
    }
    pen.y += font::line_height * dot_size;
  }
  api::draw_over(*this, quads,
                 {.diffuse = style.color,
                  .texture = font::texture(),
                  .blend = style.color.a < 1 ? blend::alpha : blend::opaque,
                  .alpha_test = {Compare::greater, 0}},
                 {});
}

}  // namespace vaquita
