#include "api/rendering.hpp"

namespace vaquita::test {
namespace {

std::unique_ptr<Source> one_of_each() {
  return animate([](Canvas& canvas, int) {
    Controls& controls = canvas.controls();
    controls.number("Near plane", 0.5F, {0.1F, 4});
    controls.integer("count", 3, {1, 8});
    controls.toggle("lit", true);
    controls.choice("wrap", Wrap::repeat, {"clamp", "repeat", "by-panel"});
    controls.color("paint", white);
    controls.direction("light", {0, 0, -1});
    controls.point("corner", {1, 2});
  });
}

TEST_CASE("Controls take the text that people type, and say what they expected of the rest") {
  struct Case {
    std::string name, typed, outcome;
  };
  for (const auto& [name, typed, outcome] : std::vector<Case>{
           {"NEAR_plane ", " +2.5e-1 ", "0.25"},
           {"near-plane", "0.1", "0.1"},
           {"near-plane", "4.01",
            "animation: near-plane: expected a number from 0.1 to 4, not '4.01'"},
           {"near-plane", "nan", "expected a number"},
           {"near-plane", "", "expected a number"},
           {"count", "8.0", "8"},
           {"count", "2.5", "expected a whole number from 1 to 8"},
           {"lit", "False", "off"},
           {"lit", "2", "expected on or off"},
           {"wrap", "By_Panel", "by-panel"},
           {"wrap", "mirror", "expected clamp|repeat|by-panel"},
           {"paint", "#ff8000", "FF8000"},
           {"paint", "1, 0.2, 0", "FF3300"},
           {"paint", "255,0,0", "expected a colour"},
           {"light", "1,-2,0", "1,-2,0"},
           {"light", "0,0,0", "expected a direction"},
           {"corner", "-3,4.5", "-3,4.5"},
           {"corner", "3,", "expected a point"},
           {"colour", "1", "no control named 'colour'; the controls are near-plane, count, lit"}}) {
    CAPTURE(name, typed);
    const std::unique_ptr<Source> source = one_of_each();
    try {
      set_controls(*source, {std::string(name).append("=").append(typed)});
      const Control& control = *controls_of(*source)->find(name);
      CHECK(control.format(control.value()) == outcome);
    } catch (const Error& error) {
      CHECK((outcome.find(' ') != std::string::npos &&
             std::string(error.what()).find(outcome) != std::string::npos));
    }
  }
}

TEST_CASE("An orbit goes round the camera's target") {
  const Camera start{.eye = {1, 0, 4}, .target = {1, 0, 0}, .far = 10};
  Camera seen;
  const auto source = animate([&](Canvas& canvas, int) { seen = canvas.controls().orbit(start); });
  set_controls(*source, {"camera-yaw=90", "camera-pitch=30", "camera-distance=2"});
  CHECK(length(seen.eye - Vec3{1 + 8 * cosine(30), 4, 0}) < 1e-5F);
  CHECK(seen.far == 14);
  set_controls(*source, {"camera-pitch=90"});
  CHECK_NOTHROW(seen.view());
}

TEST_CASE("A formula has its numbers filled in, once even if the frame takes two passes") {
  const auto source = animate(
      [](Canvas& canvas, int) {
        canvas.controls().formula("{} / {} = {} {}", 1, 3000.4F, 1 / 3.0F, Vec3{1, 0.126F, 0});
      },
      {.antialias = true});
  source->next();
  CHECK(controls_of(*source)->formulas() ==
        std::vector<std::string>{"1 / 3000 = 0.333 (1, 0.13, 0)"});
}

TEST_CASE("Hardware lighting clamps the light before the material multiplies it") {
  const Color paint{0.5F, 0.25F, 0.1F};
  const auto lit = [&](float ambient, Lighting lighting) {
    return middle_of(render_small([&](Canvas& canvas) {
      canvas.set_ambient(grey(ambient));
      canvas.add_light(DirectionalLight{.color = grey(0.7F)});
      canvas.draw(shapes::square(), {.diffuse = paint, .lighting = lighting});
    }));
  };
  CHECK(levels_between(lit(0.1F, Lighting::hardware), paint * 0.8F) <= 1);
  CHECK(levels_between(lit(0.8F, Lighting::hardware), paint) <= 1);
  CHECK(levels_between(lit(0.8F, Lighting::textbook), paint * 1.5F) <= 1);
}

}  // namespace
}  // namespace vaquita::test
