// Toon ramps, shadows, two-sided lighting and large palettes, each against what it must equal.
#include <set>
#include <vaquita/catch2.hpp>

#include "api/rendering.hpp"

namespace vaquita::test {
namespace {

int greatest_difference(const Image& a, const Image& b) {
  int levels = 0;
  for (std::size_t i = 0; i < a.pixels.size(); ++i)
    levels = std::max(levels, levels_between(a.pixels[i], b.pixels[i]));
  return levels;
}

std::string hazards_of(const Drawing& drawing) {
  return console_hazards(*animate([&](Canvas& canvas, int) { drawing(canvas); }, exact_target), 1);
}

Texture uv_chart() {
  return Texture(paint(64, 64,
                       [](Vec2 uv) {
                         return Color{uv.x, uv.y, 0.5F};
                       }),
                 {.sampling = {.wrap = Wrap::clamp}});
}

TEST_CASE("The lit colour looks up a ramp, which does not wrap") {
  const Texture bands(paint(4, 1,
                            [](Vec2 uv) {
                              return Color{0, 0, uv.x};
                            }),
                      {.sampling = {.filter = Filter::nearest}});
  const Texture plain(Image(4, 4, white.to_rgba8()));
  const Material toon{.texture = bands,
                      .coords = TexGen::lit_color(),
                      .stages = {{.texture = plain, .color = tev::prev * tev::tex}}};
  for (const auto& [degrees, band] : {std::pair{0.0F, 3.5F}, {50, 2.5F}, {70, 1.5F}, {85, 0.5F}}) {
    const Drawing drawing = [&toon, angle = degrees](Canvas& canvas) {
      canvas.add_light(DirectionalLight{{sine(angle), 0, -cosine(angle)}});
      canvas.draw(shapes::square(), toon);
    };
    CHECK(levels_between(middle_of(render_small(drawing)), Color{0, 0, band / 4}) <= 1);
    CHECK(hazards_of(drawing).empty());
  }
}

TEST_CASE("A depth copy holds the bytes of the depth buffer") {
  const Drawing slope = [](Canvas& canvas) {
    canvas.set_camera({.projection = ProjectionKind::orthographic, .near = 3, .far = 7});
    canvas.draw(shapes::square(), {}, rotate_y(50));
  };
  for (const PixelFormat stored : {PixelFormat::rgb8_z24, PixelFormat::rgb565_z16}) {
    const Target target{.width = 64, .height = 64, .format = stored};
    const Image bytes = to_image(render(slope, target).depth);
    const auto copied = [&](TextureFormat format, Swizzle swizzle) {
      return render_small([&](Canvas& canvas) {
        const Texture copy =
            canvas.render_to_texture(target, slope, {.format = format, .depth = true});
        canvas.draw(shapes::square(),
                    {.stages = {{.texture = copy, .tex_swizzle = swizzle, .color = tev::tex}}});
      });
    };
    CHECK(greatest_difference(copied(TextureFormat::rgba8, unswizzled), bytes) == 0);
    const Rgba8 depth = middle_of(bytes);
    CHECK(middle_of(copied(TextureFormat::ia8, {Component::r, Component::a, Component::r})) ==
          Rgba8{depth.r, depth.g, depth.r});
    CHECK(middle_of(copied(TextureFormat::i8, unswizzled)) == Rgba8{depth.r, depth.r, depth.r});
  }
}

TEST_CASE("A shadow takes away its lights where a ray to them is blocked, and nowhere else") {
  // The receiver is at z = 0, and fills the picture. The blocker is at z = 1, and is not drawn.
  const Matrix blocker = translate({0.5F, 0, 1}) * scale(0.25F);
  const Camera sun{.eye = {3, 0, 3}, .projection = ProjectionKind::orthographic, .height = 1.2F};
  const Camera lamp{.eye = {1, 0, 2}, .fov = 60};
  const Camera turned_away{.eye = {0, 0, 0.5F}, .target = {0, 0, 2}, .fov = 120};
  const std::pair<Camera, Rect> cases[] = {
      {sun, {8, 24, 24, 40}}, {lamp, {16, 16, 48, 48}}, {turned_away, {}}};
  const Material materials[] = {{.specular = grey(0.2F), .texture = uv_chart()},
                                {.diffuse = white.with_alpha(0)},
                                {.diffuse = white.with_alpha(0.5F),
                                 .blend = blend::add,
                                 .alpha_test = {Compare::greater, 0}}};
  for (const auto& entry : cases) {
    for (const Material& material : materials) {
      const auto scene = [&](Color key, bool shadowed) -> Drawing {
        return [&, key, shadowed](Canvas& canvas) {
          canvas.set_ambient(grey(0.1F));
          canvas.add_light(DirectionalLight{.color = grey(0.1F)});
          Shadow shadow = canvas.render_shadow(
              entry.first,
              [&](Canvas& inner) {
                inner.draw(shapes::square(), {.faces = Faces::both}, blocker);
                inner.draw(shapes::square());
              },
              256);
          shadow.lights = {canvas.add_light(DirectionalLight{.color = key}),
                           canvas.add_light(SpecularLight{.color = key})};
          if (shadowed) canvas.set_shadow(shadow);
          canvas.draw(shapes::square(), material);
        };
      };
      Image expected = render_small(scene(grey(0.5F), false));
      const Image dark = render_small(scene(black, false));
      for (int y = entry.second.top; y < entry.second.bottom; ++y) {
        for (int x = entry.second.left; x < entry.second.right; ++x)
          expected.at(x, y) = dark.at(x, y);
      }
      CAPTURE(entry.first.eye.z, material.diffuse.a);
      CHECK(greatest_difference(render_small(scene(grey(0.5F), true)), expected) == 0);
      CHECK(hazards_of(scene(white, true)).empty());
    }
  }
}

TEST_CASE("A two-sided surface looks from behind as it does from the front") {
  const Material glossy{
      .diffuse = grey(0.5F),
      .specular = grey(0.3F),
      .stages = {
          {.texture = uv_chart(), .coords = TexGen::sphere_map(), .color = tev::prev * tev::tex}}};
  const auto seen = [&](Faces faces, const Matrix& pose) {
    return middle_of(render_small([&](Canvas& canvas) {
      canvas.add_light(DirectionalLight{});
      canvas.add_light(SpecularLight{{-1, 0, -1}});
      Material material = glossy;
      material.faces = faces;
      canvas.draw(shapes::square(), material, pose);
    }));
  };
  const Rgba8 front = seen(Faces::front, rotate_y(20));
  CHECK(front.r > 100);
  for (const Matrix& pose : {rotate_y(20), rotate_y(200), rotate_y(20) * scale({1, 1, -1})})
    CHECK(levels_between(seen(Faces::two_sided, pose), front) <= 1);
  CHECK(seen(Faces::both, rotate_y(200)) == pure_black);
}

TEST_CASE("Joints draw what the CPU would, with any number of them and any coordinates") {
  const Texture chart = uv_chart();
  const Material material{
      .texture = chart,
      .stages = {{.texture = chart, .coords = TexGen::sphere_map(), .color = tev::prev + tev::tex},
                 {.texture = chart,
                  .coords = TexGen::projector({.eye = {1, 1, 3}}),
                  .color = mix(tev::prev, tev::tex, tev::half)}},
      .faces = Faces::two_sided};
  for (const u32 count : {3U, 10U, 11U, 200U}) {
    for (const Primitive primitive : {Primitive::triangles, Primitive::triangle_strip,
                                      Primitive::quads, Primitive::line_strip}) {
      std::vector<Matrix> palette;
      for (u32 joint = 0; joint < count; ++joint)
        palette.push_back(rotate({1, 2, 0}, 60 * sine(static_cast<float>(50 * joint))));
      Geometry skinned = shapes::square(14);
      skinned.primitive = primitive;
      Geometry posed = skinned;
      for (u32 vertex = 0; vertex < posed.positions.size(); ++vertex) {
        skinned.joints.push_back(static_cast<u8>(vertex % count));
        const Matrix& matrix = palette[vertex % count];
        // Undoing the joint in advance keeps the surface flat, so that its edges stay in place.
        skinned.positions[vertex] = matrix.inverse().point(posed.positions[vertex]);
        posed.normals[vertex] = matrix.direction(posed.normals[vertex]);
      }
      const auto scene = [&](const auto& model, const Pose& pose) -> Drawing {
        return [=, &material](Canvas& canvas) {
          canvas.set_camera({.eye = {0.013F, 0.017F, 3}});
          canvas.add_light(DirectionalLight{{1, 0, -1}, grey(0.4F)});
          Material painted = material;
          painted.depth_test = Compare::always;
          canvas.draw(model, painted, pose);
        };
      };
      CAPTURE(count, primitive);
      const Image immediate = render_small(scene(skinned, palette));
      CHECK(greatest_difference(immediate, render_small(scene(posed, {}))) <= 3);
      CHECK(immediate == render_small(scene(Mesh(skinned), palette)));
      CHECK(immediate == render_small(scene(DisplayList(skinned), palette)));
      CHECK(hazards_of(scene(DisplayList(skinned), palette)).empty());
    }
  }
}

TEST_CASE("A sprite shows its texels exactly, and leaves the camera alone") {
  const Image board = checkerboard(16, 16, white, rgb(0xFF0000));
  Image expected(64, 64);
  for (int y = 0; y < 16; ++y) {
    for (int x = 0; x < 16; ++x) expected.at(13 + x, 5 + y) = board.at(x, y);
  }
  const Image drawn = render_small([&](Canvas& canvas) {
    canvas.set_fog(Fog{.end = 0.5F});
    canvas.set_viewport({10, 0, 64, 64});
    canvas.draw_sprite({.texture = Texture(board), .position = {3, 5}});
    CHECK(canvas.camera().eye == square_on.eye);
  });
  CHECK(greatest_difference(drawn, expected) == 0);
}

TEST_CASE("A sprite is cut from a sheet, mirrored and turned") {
  const Texture sheet(paint(8, 8, [](Vec2 uv) { return rgb(uv.x < 0.5F ? 0xFF0000 : 0x00FF00); }));
  const auto drawn = [](const Sprite& sprite) {
    return render_small([&](Canvas& canvas) { canvas.draw_sprite(sprite); });
  };
  const Vec2 whole{64, 64};
  CHECK(drawn({.texture = sheet, .size = whole, .source = Rect{4, 0, 8, 8}}) ==
        Image(64, 64, pure_green));
  CHECK(drawn({.texture = sheet, .size = whole}).at(0, 0) == pure_red);
  CHECK(drawn({.texture = sheet, .size = Vec2{-64, 64}}).at(0, 0) == pure_green);
  CHECK(drawn({.texture = sheet, .size = whole, .angle = 90}).at(32, 0) == pure_green);
  CHECK(drawn_area(drawn({.position = {2, 3}, .size = Vec2{4, 5}})) == Rect{2, 3, 6, 8});
  CHECK_THROWS_WITH(drawn({.texture = sheet, .source = Rect{4, 0, 9, 8}}),
                    ContainsSubstring("of a texture of 8x8"));
}

TEST_CASE("Text is laid out in lines and columns") {
  const auto written = [](std::string_view text, Align align = Align::left, int size = 1) {
    return render_small([&](Canvas& canvas) {
      canvas.draw_text(text, {32, 4}, {.scale = size, .align = align});
    });
  };
  CHECK(drawn_area(written("HH")) == Rect{32, 4, 43, 11});
  CHECK(drawn_area(written("HH", Align::centre, 2)) == Rect{21, 4, 43, 18});
  CHECK(drawn_area(written("H\r\nHH", Align::right)) == Rect{21, 4, 32, 21});
  CHECK(written("a\tb") == written("a   b"));
  CHECK(written("\xE2\x82\xAC!") == written("\x7F!"));
  CHECK(written("") == Image(64, 64));
  std::set<u64> glyphs;
  for (char character = ' '; character <= '~'; ++character)
    glyphs.insert(hash(written({&character, 1})));
  CHECK(glyphs.size() == 95);
}

TEST_CASE("Catch2 prints colours") {
  CHECK(Catch::StringMaker<Color>::convert({1, 0.5F, 0}) == "(1, 0.5, 0, 1)");
}

}  // namespace
}  // namespace vaquita::test
