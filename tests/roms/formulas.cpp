// What the ROMs teach, checked against the formulas that they name.
#include <vaquita/roms.hpp>

#include "api/rendering.hpp"
#include "roms/support/dot3.hpp"

namespace vaquita::test {
namespace {

TEST_CASE("phong-sphere follows Lambert and Blinn") {
  const Image image = first_framebuffer(*open_rom("phong-sphere", {.depth24 = true}));
  const Color surface = rgb(0xD86030);
  // The camera looks along +z, so the world's x runs to the left.
  const Vec3 to_light = normalize({-1, 1, -1});
  const Vec3 halfway = normalize(to_light + Vec3{0, 0, -1});
  constexpr float radius = 208 / 3.0F;
  for (int y = -60; y <= 60; y += 4) {
    for (int x = -60; x <= 60; x += 4) {
      Vec3 normal{-(static_cast<float>(x) + 0.5F) / radius,
                  -(static_cast<float>(y) + 0.5F) / radius, 0};
      if (length(normal) > 0.9F) continue;
      normal.z = -std::sqrt(1 - dot(normal, normal));
      const Color ambient = surface * 0.25F;
      const Color diffuse = surface * std::max(0.0F, dot(normal, to_light));
      const Color specular = grey(0.8F * std::pow(std::max(0.0F, dot(normal, halfway)), 24.0F));
      const auto pixel = [&](int centre) { return image.at(centre + x, 124 + y); };
      CAPTURE(x, y);
      REQUIRE(levels_between(pixel(79), ambient) <= 1);
      REQUIRE(levels_between(pixel(239), diffuse) <= 4);
      REQUIRE(levels_between(pixel(399), specular) <= 10);
      REQUIRE(levels_between(pixel(560), ambient + diffuse + specular) <= 12);
    }
  }
}

Image lesson_frame(std::string_view name, const std::vector<std::string>& settings) {
  const std::unique_ptr<Source> rom = open_rom(name, {.depth24 = true});
  set_controls(*rom, settings);
  return first_framebuffer(*rom);
}

Color color_of(Rgba8 pixel) { return rgb(u32{pixel.r} << 16 | u32{pixel.g} << 8 | pixel.b); }

TEST_CASE("fog hides its ball by the amount that each curve gives") {
  constexpr Point ball{320, 262};
  const float t = (14 - 0.9F - 4) / (24 - 4);  // The front of the ball is a radius nearer.
  const Color surface = color_of(lesson_frame("fog", {"fog=off"}).at(ball.x, ball.y));
  const std::pair<std::string, float> curves[] = {
      {"linear", t},
      {"exp", 1 - std::exp2(-8 * t)},
      {"exp2", 1 - std::exp2(-8 * t * t)},
      {"reverse-exp", std::exp2(-8 * (1 - t))},
      {"reverse-exp2", std::exp2(-8 * (1 - t) * (1 - t))}};
  for (const auto& [curve, amount] : curves) {
    const Image image = lesson_frame("fog", {"curve=" + curve, "end=24", "color=00FFFF"});
    CAPTURE(curve);
    CHECK(levels_between(image.at(ball.x, ball.y), mix(surface, rgb(0x00FFFF), amount)) <= 3);
  }
}

TEST_CASE("blending lays its panes over each other in the order that it numbers") {
  const Image behind = lesson_frame("blending", {"alpha=0"});
  const Image image = lesson_frame("blending", {});
  constexpr u32 red = 0xFF3030;
  constexpr u32 green = 0x30E040;
  constexpr u32 blue = 0x3060FF;
  const std::pair<int, std::vector<u32>> panels[] = {
      {106, {red}}, {319, {red, green, blue}}, {533, {blue, green, red}}};
  for (const auto& [x, order] : panels) {
    Color expected = color_of(behind.at(x, 119));
    for (const u32 pane : order) expected = mix(expected, rgb(pane), 0.6F);
    CHECK(levels_between(image.at(x, 119), expected) <= 3);
  }
}

TEST_CASE("The DOT3 pass of bump-lights follows the per-pixel formula on one large quad") {
  const auto normal_at = [](Vec2 uv) {
    return normalize({0.7F * sine(1440 * uv.x), 0.7F * sine(1080 * uv.y), 1});
  };
  const Texture normals(paint(64, 64, [&](Vec2 uv) { return roms::pack_vector(normal_at(uv)); }));
  const Vec3 light = GENERATE(Vec3{0.3F, -0.2F, 0.25F}, Vec3{-0.6F, 0.5F, 0.8F});
  constexpr float reach = 1.5F;
  // The square's tangent is +x and its binormal is -y.
  const Matrix to_light = scale({-1 / reach, 1 / reach, -1 / reach}) * translate(-light);
  const roms::Dot3 dot3;
  Material pass{.stages = dot3.per_pixel(to_light, normals, TexGen::uv())};
  dot3.attenuate(pass.stages, to_light);

  const Image image = render_square(pass);
  const Image expected = paint(64, 64, [&](Vec2 uv) {
    const Vec3 way =
        Vec3{light.x - (2 * uv.x - 1), (1 - 2 * uv.y) - light.y, light.z} * (1 / reach);
    const float fade = std::max(0.0F, 1 - way.x * way.x - way.y * way.y) * (1 - way.z * way.z);
    return grey(std::max(0.0F, dot(normal_at(uv), normalize(way))) * fade);
  });
  CHECK_FALSE(drawn_area(expected).empty());
  int worst = 0;
  for (std::size_t i = 0; i < image.pixels.size(); ++i)
    worst = std::max(worst, levels_between(image.pixels[i], expected.pixels[i]));
  // Both vectors have 8 bits, each of six stages rounds, and the last doubles the sum.
  CHECK(worst <= 12);
}

}  // namespace
}  // namespace vaquita::test
