#include <vaquita/stream/gxs.hpp>

#include "scenes.hpp"

namespace vaquita::test {
namespace {

std::string step_text(const std::vector<inspect::Explanation>& steps, std::string_view title) {
  const auto step = std::ranges::find(steps, title, &inspect::Explanation::title);
  return step == steps.end() ? "no such step" : step->text;
}

std::vector<inspect::Explanation> explain_last_fragment(Scene& scene) {
  Inspected frame(scene.frame());
  const inspect::Fragment fragment = pixel_history(frame.inspector, {1, 4}).fragments.back();
  return inspect::explain(fragment.trace, frame.inspector.registers_after(fragment.command));
}

}  // namespace

TEST_CASE("A fragment's stages and blend are explained with their numbers") {
  Scene scene;
  scene.fill({0, 0, 8, 8}, {10, 20, 30});
  scene.tev_color(TevRegister::c0, {100, 50, 0, 0});
  scene.set(bp::TevColor{
      .b = ColorInput::c0, .c = ColorInput::ras, .clamp = true, .scale = TevScale::x2});
  scene.set(bp::BlendMode{
      .blend = true, .color_write = true, .src = BlendFactor::one, .dst = BlendFactor::one});
  scene.fill({0, 0, 8, 8}, white);
  const std::vector<inspect::Explanation> steps = explain_last_fragment(scene);
  CHECK_THAT(
      step_text(steps, "stage 0"),
      ContainsSubstring("(c0.rgb * ras.rgb) * 2\n  = ((100,50,0) * 255/255) * 2\n  = (200,100,0)"));
  CHECK_THAT(step_text(steps, "blend"),
             ContainsSubstring(
                 "src * one + dst * one, alpha masked\n  = (200,100,0) * 1 + (10,20,30) * 1"));
  CHECK_THAT(step_text(steps, "blend"), ContainsSubstring("gives (210, 120, 30, 255)"));
}

TEST_CASE("A 16-bit depth comparison shows the values and their codes") {
  Scene scene;
  scene.set(bp::PixelControl{.format = PixelFormat::rgb565_z16});
  scene.quad({0, 0, 8, 8}, red, 0x12'3400);
  scene.quad({0, 0, 8, 8}, green, 0x12'34FF);
  CHECK_THAT(step_text(explain_last_fragment(scene), "late z"),
             ContainsSubstring("passes: 0x1234ff (code 0x1234) <= 0x123400 (code 0x1234)"));
}

TEST_CASE("A vertex is followed from its bytes to the screen, with its lights and texgens") {
  Inspected frame(assemble(R"(
    matrix[0]
      1 0 0 0.25
      0 1 0 0
      0 0 1 0
    light_color[2] 200 100 50 255
    light_position[2] 0.75 3.5 4.5
    channel_control[0] material=reg lighting lights0to3=4 diffuse=clamp
    vcd_low normal=direct color0=absent
    input_counts normals=1 colors=0
    texgen_count count=1
    texgen[0] source=position
    draw points
      0 0 0, 0 0 1
      0.5 0.5 0.5, 0 0 1
    copy to_xfb)")
                      .frames.at(0));
  const inspect::VertexStory story = follow_vertex(frame.inspector, frame.draw(0), 1);
  CHECK(step_text(story.steps, "position") ==
        "float32 3f000000 3f000000 3f000000\n(0.5, 0.5, 0.5)");
  CHECK_THAT(step_text(story.steps, "eye"), ContainsSubstring("(0.75, 0.5, 0.5)"));
  CHECK_THAT(step_text(story.steps, "clip"), ContainsSubstring("in view"));
  CHECK(story.place.value()[0] == Approx(560));
  CHECK(story.place.value()[1] == Approx(120));
  // The light lies along (0, 3, 4), so the cosine is 0.8.
  CHECK_THAT(step_text(story.steps, "light 2"),
             ContainsSubstring("diffuse 0.8\nadds (160, 80, 40)"));
  CHECK_THAT(step_text(story.steps, "texgen 0"), ContainsSubstring("gives (0.5, 0.5, 1)"));
  CHECK_THROWS_AS(follow_vertex(frame.inspector, frame.draw(0), 2), Error);
}

}  // namespace vaquita::test
