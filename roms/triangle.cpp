// The smallest program: three vertices, sent in the command stream itself.
//
// Look at the colours. The rasteriser blends them across the triangle, and in the default 16-bit
// framebuffer a fine dither hides the steps between them. `vaquita dis triangle` shows the bytes:
// frame 0 sets all the state, and later frames send little more than a matrix and the vertices.
#include <vaquita/vaquita.hpp>

namespace vaquita::roms::triangle {

Animation make() {
  const Geometry corners{
      .positions = {{0, 1.7F, 0}, {-1.47F, -0.85F, 0}, {1.47F, -0.85F, 0}},
      .colors = {rgb(0xFF2030), rgb(0x20FF60), rgb(0x2050FF)},
  };
  return [=](Canvas& canvas, float frame) { canvas.draw(corners, {}, rotate_z(frame / 2)); };
}

}  // namespace vaquita::roms::triangle
