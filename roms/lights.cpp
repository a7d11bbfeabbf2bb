// Three coloured point lights, a sweeping spot light, and faint directional moonlight.
#include "support/common.hpp"
#include "support/rebuilt.hpp"

namespace vaquita::roms::lights {

const Explanation lesson{
    .idea =
        "Point, spot and directional lights are all one kind of light to GX: a colour, times a "
        "quadratic in the angle from its axis, over a quadratic in distance. That is worked out at "
        "vertices only, so the floor is cut into cells. Nothing casts a shadow.",
    .to_try = {"Lower the lamp, and widen its cone.",
               "Trade the linear term for the quadratic one.",
               "Cut the floor into 4 cells. The pools of light have no vertex to land on."},
    .unit = "The transform unit (XF) holds eight lights, and adds them up for each vertex."};

/// The spot light, aimed at a point of the floor.
static SpotLight spot_light(Controls& controls, Vec3 aim) {
  const float cutoff =
      controls.number("cone", 24, {5, 80}, "Degrees from the spot's axis to its edge");
  const Vec3 lamp{controls.number("lamp-x", 1.2F, {-5, 5}, "The spot's position, left to right"),
                  controls.number("lamp-y", 3, {0.3F, 6}, "Its height"),
                  controls.number("lamp-z", 1.2F, {-5, 5}, "Its position, far to near")};
  const Attenuation fade{
      controls.number("constant", 1, {0.1F, 4}, "Divides the spot's light"),
      controls.number("linear", 0.1F, {0, 2}, "The same, times the distance"),
      controls.number("quadratic", 0, {0, 1}, "The same, times the distance squared")};
  const float distance = length(aim - lamp);
  controls.formula("light = colour × N·L × cone / falloff");
  controls.formula("cone = (cos angle - {}) / (1 - {})", cosine(cutoff), cosine(cutoff));
  controls.formula("falloff = {} + {} d + {} d² = {} at d = {}", fade.constant, fade.linear,
                   fade.quadratic,
                   fade.constant + (fade.linear + fade.quadratic * distance) * distance, distance);
  return {lamp, aim - lamp, controls.color("lamp-color", rgb(0xFFD890), "The spot's colour") * 1.7F,
          cutoff, fade};
}

Animation make() {
  const Rebuilt<DisplayList, int> floor(
      [](int cells) { return DisplayList(transformed(shapes::plane(cells), scale(7))); });
  const DisplayList ball(shapes::sphere(32));
  const DisplayList ring(shapes::torus(0.35F));
  const Material tiles{.texture = Texture(checkerboard(256, 2, white, grey(0.7F)),
                                          {.format = TextureFormat::i8, .mipmaps = true}),
                       .coords = TexGen::uv(scale(7))};
  const Material china{.specular = grey(0.5F), .shininess = 40};
  const Glows glows;

  return [=](Canvas& canvas, float frame) {
    Controls& controls = canvas.controls();
    controls.explain(lesson);
    const SpotLight spot = spot_light(controls, orbit(-frame, 2.2F, 0));
    const int cells = controls.integer("cells", 72, {1, 100, true}, "Along each side of the floor");
    const bool points = controls.toggle("point-lights", true, "The red, the green and the blue");
    const Camera start{.eye = {0, 5.5F, 7.5F}, .target = {0, -0.2F, 0.4F}};
    const Camera camera = controls.orbit(start);
    canvas.set_camera(camera);
    // The fog that hides the floor's edge keeps its place as the camera comes and goes.
    const float retreat = length(camera.eye - camera.target) - length(start.eye - start.target);
    canvas.set_fog(
        Fog{.color = canvas.target().background, .start = 10 + retreat, .end = 14.5F + retreat});
    const Vec3 moonlight{1, -2, -1};
    canvas.add_light(DirectionalLight{moonlight, rgb(0x242C48)});
    canvas.add_light(SpecularLight{moonlight, rgb(0xB0C0FF)});

    canvas.add_light(spot);
    std::vector<Spark> sparks{{spot.position, 0.5F, rgb(0xFFE0A0)}};
    float angle = 95 + frame * 0.7F;
    for (const Color color : {rgb(0xFF3828), rgb(0x30FF70), rgb(0x3870FF)}) {
      if (!points) break;
      const Vec3 position = orbit(angle, 3, 0.9F);
      canvas.add_light(PointLight{position, color * 2.2F, {.quadratic = 0.9F}});
      sparks.push_back({position, 0.45F, color + grey(0.35F)});
      angle += 105;
    }

    canvas.draw(floor(cells), tiles);
    canvas.draw(ring, china,
                translate({0, 1.3F, 0}) * rotate_y(40 + frame) * rotate_x(35) * scale(0.9F));
    for (int number = 0; number < 8; ++number) {
      const Vec3 place = orbit(45 * static_cast<float>(number) + 22, 4.1F, 0.5F);
      canvas.draw(ball, china, translate(place) * scale(0.5F));
    }
    glows.draw(canvas, sparks);
  };
}

}  // namespace vaquita::roms::lights
