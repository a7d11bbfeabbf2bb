// The smallest program: three vertices, sent in the command stream itself. `vaquita dis triangle`
// shows the bytes: frame 0 sets all the state, and later frames send little more than a matrix and
// the vertices.
#include <vaquita/vaquita.hpp>

namespace vaquita::roms::triangle {

const Explanation lesson{
    .idea =
        "Everything that GX draws is made like this. One matrix places three vertices, and the "
        "rasteriser finds the pixels between them and blends their colours. In a 16-bit "
        "framebuffer a fine dither hides the steps of that blend.",
    .to_try = {"Enlarge it with the dither off, and count the bands.",
               "Tilt it. The blend allows for perspective, so the far colour gets fewer pixels. "
               "Past 90 degrees you see its back, which is culled.",
               "Press D, and click a pixel to see how it was made."},
    .unit =
        "The command processor (CP) reads the vertices, the transform unit (XF) moves them, the "
        "rasteriser blends, and the pixel engine (PE) dithers."};

Animation make() {
  return [](Canvas& canvas, float frame) {
    Controls& controls = canvas.controls();
    const float size = controls.number("size", 1, {0.1F, 8, true}, "Scales the model matrix");
    const float tilt = controls.number("tilt", 0, {-120, 120}, "Degrees round the x axis");
    const Geometry corners{
        .positions = {{0, 1.7F, 0}, {-1.47F, -0.85F, 0}, {1.47F, -0.85F, 0}},
        .colors = {controls.color("first", rgb(0xFF2030), "The colour of vertex 0"),
                   controls.color("second", rgb(0x20FF60), "The colour of vertex 1"),
                   controls.color("third", rgb(0x2050FF), "The colour of vertex 2")},
    };
    if (!controls.toggle("dither", true, "Hide the steps of RGB565 in a fine pattern"))
      canvas.set_register(bp::BlendMode{.color_write = true, .alpha_write = true});
    canvas.draw(corners, {}, rotate_x(-tilt) * rotate_z(frame / 2) * scale(size));

    const std::vector<Color>& colors = corners.colors;
    controls.explain(lesson);
    controls.formula("pixel = a × first + b × second + c × third");
    controls.formula("in the middle, a = b = c = 1/3, which gives {}",
                     (colors[0] + colors[1] + colors[2]) * (1 / 3.0F));
  };
}

}  // namespace vaquita::roms::triangle
