#include "api/rendering.hpp"

namespace vaquita::test {
namespace {

/// A square with a vertex in the middle of every other pixel or so.
Image render_lit(const std::vector<Light>& lights, const Material& material = {},
                 Color ambient = black) {
  return render_small([&](Canvas& canvas) {
    canvas.set_ambient(ambient);
    for (const Light& light : lights) canvas.add_light(light);
    canvas.draw(shapes::square(32), material);
  });
}

Vec3 square_point(int x, int y) {
  return {(static_cast<float>(x) - 31.5F) / 32, (31.5F - static_cast<float>(y)) / 32, 0};
}

Rgba8 blended_over(Color under, const Material& material) {
  return middle_of(render_small([&](Canvas& canvas) {
    canvas.clear(under);
    canvas.draw(shapes::square(), material);
  }));
}

Geometry tinted_square(Color color) {
  Geometry square = shapes::square();
  square.colors.assign(4, color);
  return square;
}

TEST_CASE("A surface absorbs the light that it does not reflect") {
  const Color light{0.8F, 0.6F, 0.4F};
  const Color surface{0.2F, 0.5F, 0.4F};
  const Color reflected{0.16F, 0.30F, 0.16F};
  CHECK(middle_of(render_lit({}, {.diffuse = surface}, light)) == reflected.to_rgba8());
  const Image by_vertex = render_small([&](Canvas& canvas) {
    canvas.set_ambient(light);
    canvas.draw(tinted_square(surface));
  });
  CHECK(levels_between(middle_of(by_vertex), reflected) <= 1);
}

TEST_CASE("Red, green and blue lights add up to white") {
  std::vector<Light> lights;
  for (const u32 primary : {0xFF0000, 0x00FF00, 0x0000FF})
    lights.emplace_back(DirectionalLight{.color = rgb(primary)});
  CHECK(levels_between(middle_of(render_lit(lights)), white) <= 1);
}

TEST_CASE("The four terms of a material add up") {
  const Material material{.diffuse = {0.5F, 0, 0},
                          .ambient = Color{0, 0.5F, 0},
                          .specular = {0, 0, 0.5F},
                          .emissive = grey(0.1F)};
  const Image image =
      render_lit({DirectionalLight{.color = grey(1.5F)}, SpecularLight{}}, material, grey(0.4F));
  CHECK(levels_between(middle_of(image), Color{0.85F, 0.3F, 0.6F}) <= 2);
}

TEST_CASE("Point and spot lights fade with distance and angle") {
  const Vec3 position{0.2F, 0.1F, 1};
  const Attenuation fade{0.5F, 0.3F, 0.4F};
  const Image point = render_lit({PointLight{position, white, fade}});
  const Image spot = render_lit({SpotLight{position, {0, 0, -1}, white, 40, fade}});
  for (int step = 0; step < 64; step += 3) {
    const Vec3 way = position - square_point(step, 63 - step);
    const float distance = length(way);
    const float cos_angle = way.z / distance;
    const float lambert = cos_angle / (0.5F + 0.3F * distance + 0.4F * distance * distance);
    const float cone = (cos_angle - cosine(40)) / (1 - cosine(40));
    CHECK(levels_between(point.at(step, 63 - step), grey(lambert)) <= 3);
    CHECK(levels_between(spot.at(step, 63 - step), grey(lambert * cone)) <= 4);
  }
}

TEST_CASE("Highlights follow Blinn's formula at any shininess") {
  const float shininess = GENERATE(1.0F, 4.0F, 32.0F, 500.0F);
  for (const float degrees : {0.0F, 4.0F, 10.0F, 25.0F, 60.0F, 88.0F}) {
    const Image image = render_lit({SpecularLight{{sine(degrees), 0, -cosine(degrees)}}},
                                   {.specular = white, .shininess = shininess});
    CHECK(middle_of(image).r / 255.0 ==
          Approx(std::pow(cosine(degrees / 2), shininess)).margin(0.05));
  }
}

TEST_CASE("Unlit surfaces show their colour, times that of their vertices") {
  CHECK(middle_of(render_square({.diffuse = rgb(0x123456)})) == Rgba8{0x12, 0x34, 0x56});
  CHECK(middle_of(render_lit({DirectionalLight{.color = black}},
                             {.diffuse = rgb(0xFF0000), .lit = false})) == pure_red);
  const Image tinted = render_small([](Canvas& canvas) {
    canvas.draw(tinted_square({1, 0.5F, 0}), {.diffuse = grey(0.5F)});
  });
  CHECK(levels_between(middle_of(tinted), Color{0.5F, 0.25F, 0}) <= 1);
}

TEST_CASE("Linear fog thickens from its start to its end") {
  const ProjectionKind projection =
      GENERATE(ProjectionKind::perspective, ProjectionKind::orthographic);
  const auto fogged = [&](const Material& material) {
    return middle_of(render_small([&](Canvas& canvas) {
      canvas.set_camera({.projection = projection});
      canvas.set_fog(Fog{.color = rgb(0xFF0000), .start = 4, .end = 8});
      canvas.draw(shapes::square(), material);
    }));
  };
  CHECK(levels_between(fogged({.diffuse = rgb(0x00FF00)}), Color{0.25F, 0.75F, 0}) <= 2);
  CHECK(levels_between(fogged({.diffuse = rgb(0x00FF00), .blend = blend::add}),
                       Color{0, 0.75F, 0}) <= 2);
  CHECK(fogged({.diffuse = rgb(0x00FF00), .fogged = false}) == pure_green);
}

TEST_CASE("Blend modes combine a surface with what is under it") {
  const auto [mode, level] = GENERATE(table<Blend, float>({{blend::opaque, 0.2F},
                                                           {blend::alpha, 0.5F},
                                                           {blend::add, 0.65F},
                                                           {blend::multiply, 0.12F},
                                                           {blend::subtract, 0.4F}}));
  CHECK(levels_between(
            blended_over(grey(0.6F), {.diffuse = grey(0.2F).with_alpha(0.25F), .blend = mode}),
            grey(level)) <= 1);
}

TEST_CASE("What the alpha test discards hides nothing") {
  const Image image = render_small([](Canvas& canvas) {
    const Texture holes(checkerboard(64, 2, rgb(0xFF0000), white.with_alpha(0.4F)));
    canvas.draw(shapes::square(), {.texture = holes, .alpha_test = {Compare::greater}},
                translate({0, 0, 1}));
    canvas.draw(shapes::square(), {.diffuse = rgb(0x00FF00)});
  });
  CHECK(image.at(16, 16) == pure_red);
  CHECK(image.at(48, 16) == pure_green);
}

TEST_CASE("The front of a triangle stays its front in a mirror") {
  const auto shows = [](Faces faces, const Matrix& pose) {
    return middle_of(render_small([&](Canvas& canvas) {
             canvas.draw(shapes::square(), {.faces = faces}, pose);
           })) != pure_black;
  };
  CHECK(shows(Faces::front, scale({-1, 1, 1})));
  CHECK_FALSE(shows(Faces::front, rotate_y(180)));
  CHECK(shows(Faces::back, rotate_y(180)));
  CHECK(shows(Faces::both, rotate_y(180)));
  CHECK_FALSE(shows(Faces::back, {}));
}

}  // namespace
}  // namespace vaquita::test
