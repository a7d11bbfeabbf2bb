#include "api/rendering.hpp"

namespace vaquita::test {
namespace {

/// The message of the Error that a drawing throws.
std::string complaint(const Drawing& drawing, const Target& target = {}) {
  try {
    animate([&](Canvas& canvas, int) { drawing(canvas); }, target)->next();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

std::string complaint_about(const Geometry& geometry, const Material& material = {},
                            const Pose& pose = {}) {
  return complaint([&](Canvas& canvas) { canvas.draw(geometry, material, pose); });
}

/// `count` stages that each differ as `vary` makes them.
std::string complaint_about_stages(int count, const std::function<Stage(float)>& vary) {
  Material material;
  for (int stage = 0; stage < count; ++stage)
    material.stages.push_back(vary(static_cast<float>(stage) / 16));
  return complaint_about(shapes::square(), material);
}

TEST_CASE("Bad geometry is refused") {
  const std::vector<Vec3> three(3);
  CHECK(complaint_about({.positions = three, .indices = {0, 1, 3}}) ==
        "index 3 is out of range: there are 3 vertices");
  CHECK(complaint_about({.positions = three, .uvs = {{}, {}}}) ==
        "geometry has 3 positions but 2 uvs");
  CHECK_THAT(complaint_about({.positions = three, .indices = {0, 1}}),
             ContainsSubstring("unfinished"));
  CHECK_THAT(complaint_about({.positions = three, .joints = {0, 0, 1}}),
             ContainsSubstring("joint 1"));
  CHECK_THAT(complaint_about({.positions = three}, {}, scale(NAN)), ContainsSubstring("NaN"));
  CHECK_THROWS_AS(Mesh({.positions = three, .indices = {0, 1, 70'000}}), Error);
  CHECK(complaint_about({}) == "no error");
}

TEST_CASE("Textures that the GPU cannot sample are refused") {
  CHECK_THROWS_WITH(Texture(Image(48, 32), {.mipmaps = true}),
                    ContainsSubstring("powers of two, not 48x32"));
  CHECK_THROWS_WITH(Texture(Image(48, 32), {.sampling = {.wrap = Wrap::mirror}}),
                    ContainsSubstring("48 texels cannot mirror"));
  CHECK_THROWS_WITH(Texture(Image(1025, 1)), ContainsSubstring("1 to 1024"));
  CHECK_THROWS_WITH(Texture(Image()), ContainsSubstring("1 to 1024"));
  CHECK_THROWS_WITH(Texture(Image(4, 4)).update(Image(8, 4)), ContainsSubstring("cannot replace"));
  CHECK_THROWS_WITH(encode_texture(std::vector{Image(4, 4), Image(4, 4)}, TextureFormat::i8),
                    ContainsSubstring("must be 2x2"));
}

TEST_CASE("A material that needs more than the GPU has is refused") {
  const Texture texture(Image(4, 4));
  const auto stages = [](float) { return Stage{}; };
  CHECK(complaint_about_stages(16, stages) == "no error");
  CHECK_THAT(complaint_about_stages(17, stages), ContainsSubstring("16 stages"));
  CHECK_THAT(
      complaint_about_stages(9, [](float) { return Stage{.texture = Texture(Image(4, 4))}; }),
      ContainsSubstring("8 textures"));
  CHECK_THAT(
      complaint_about_stages(
          9,
          [&](float size) { return Stage{.texture = texture, .coords = TexGen::uv(scale(size))}; }),
      ContainsSubstring("8 texture coordinates"));
  CHECK_THAT(complaint_about_stages(
                 5, [](float level) { return Stage{.konst = grey(level), .color = tev::konst}; }),
             ContainsSubstring("4 constants"));
  CHECK_THAT(complaint_about_stages(1, [](float) { return Stage{.color = tev::tex}; }),
             ContainsSubstring("has none"));
  CHECK_THAT(complaint_about({.positions = std::vector<Vec3>(3)}, {.texture = texture}),
             ContainsSubstring("no uvs"));
}

TEST_CASE("Errors number stages as Material::stages does") {
  const Texture texture(Image(4, 4));
  const std::pair<Stage, const char*> cases[] = {
      {{.color = tev::tex}, "stage 1 reads a texture, but has none"},
      {{.alpha = tev::one - tev::konst}, "the alpha of stage 1 can read only one"},
      {{.texture = texture, .coords = TexGen::uv2()}, "stage 1: the material reads uvs2"},
      {{.texture = texture, .coords = TexGen::lit_color().embossed(0, 1)},
       "stage 1: coordinates from the lit colour cannot"}};
  for (const auto& [stage, message] : cases) {
    CHECK_THAT(complaint_about(shapes::square(), {.texture = texture, .stages = {{}, stage}}),
               ContainsSubstring(message));
  }
}

TEST_CASE("Depth copies and shadows that would be wrong are refused") {
  const std::pair<Drawing, const char*> cases[] = {
      {[](Canvas& canvas) {
         canvas.copy_to_texture({TextureFormat::rgb565, false, true});
       },
       "not rgb565"},
      {[](Canvas& canvas) { canvas.copy_to_texture({.halve = true, .depth = true}); }, "halved"},
      {[](Canvas& canvas) {
         canvas.render_shadow(
             {}, [](Canvas&) {}, 1024);
       },
       "4 to 528"},
      {[](Canvas& canvas) {
         canvas.set_ambient(white);
         canvas.set_shadow(Shadow{.depth = Texture(Image(4, 4)), .lights = {2}});
         canvas.draw(shapes::square());
       },
       "no light 2"}};
  for (const auto& [drawing, message] : cases)
    CHECK_THAT(complaint(drawing), ContainsSubstring(message));
}

TEST_CASE("Impossible lights, cameras and targets are refused") {
  int lights = 0;
  CHECK_THAT(complaint([&](Canvas& canvas) {
               for (; lights < 9; ++lights) canvas.add_light(PointLight{});
             }),
             ContainsSubstring("only 8 lights"));
  CHECK(lights == 8);
  CHECK_THAT(complaint([](Canvas& canvas) { canvas.add_light(DirectionalLight{.direction = {}}); }),
             ContainsSubstring("direction"));
  CHECK_THAT(complaint([](Canvas& canvas) {
               canvas.set_camera({.eye = {0, 5, 0}});
             }),
             ContainsSubstring("`up`"));
  CHECK_THAT(complaint([](Canvas& canvas) { canvas.set_camera({.near = 0}); }),
             ContainsSubstring("near plane"));
  CHECK_THAT(complaint([](Canvas& canvas) { canvas.set_register(bp::TevColor{}, 16); }),
             ContainsSubstring("no tev_color 16"));
  CHECK_THAT(complaint([](Canvas&) {}, {.width = 720}), ContainsSubstring("640x528"));
  CHECK_THAT(complaint([](Canvas&) {}, {.format = PixelFormat::rgb8_z24, .antialias = true}),
             ContainsSubstring("rgb565_z16"));
}

TEST_CASE("A rendered texture cannot destroy the frame or leave its stream") {
  std::optional<Texture> copy;
  const auto too_late = [&](Canvas& canvas) {
    canvas.draw(shapes::square());
    copy = canvas.copy_to_texture();
    canvas.render_to_texture({}, [](Canvas&) {});
  };
  CHECK_THAT(complaint(too_late), ContainsSubstring("before the first draw"));
  CHECK_THAT(complaint_about(shapes::square(), {.texture = copy}),
             ContainsSubstring("another stream"));
}

}  // namespace
}  // namespace vaquita::test
