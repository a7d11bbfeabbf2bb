// Draws a red triangle, and checks it after a trip through PNG.
#include <cstdio>
#include <vaquita/vaquita.hpp>

int main() {
  using namespace vaquita;
  const Geometry triangle{.positions = {{0, 1, 0}, {-1, -1, 0}, {1, -1, 0}},
                          .colors = {rgb(0xFF0000), rgb(0xFF0000), rgb(0xFF0000)}};
  const Rendering frame = render([&](Canvas& canvas) { canvas.draw(triangle, {}); });
  const Rgba8 centre = decode_png(encode_png(frame.color), "frame").at(320, 240);
  std::printf("the centre is (%d, %d, %d)\n", centre.r, centre.g, centre.b);
  return centre == Rgba8{255, 0, 0} ? 0 : 1;
}
