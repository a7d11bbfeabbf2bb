#include <vaquita/encoder.hpp>
#include <vaquita/gpu.hpp>

int main() {
  using namespace vaquita;
  Encoder commands;
  commands.begin_draw(Primitive::triangles, 0, 3);
  commands.put(-1.0F, -1.0F, 0.3F, 0xFF0000FF, 0.0F, 1.0F, 0.3F, 0xFF0000FF);
  commands.put(1.0F, -1.0F, 0.3F, 0xFF0000FF);

  Memory memory;
  Gpu gpu(memory, {.timing = TimingOptions{}});
  gpu.write(commands.bytes());
  return gpu.peek_color({320, 240}) == Rgba8{255, 0, 0} && gpu.timing().cycle() > 0 ? 0 : 1;
}
