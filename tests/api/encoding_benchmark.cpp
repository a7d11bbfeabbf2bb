// Times the API against the renderer on a scene the size of a game's frame: 400 lit, textured draws
// and 86,400 triangles, with a change of material and matrix at every draw.
#include <fmt/format.h>

#include <chrono>
#include <vaquita/vaquita.hpp>

namespace {

using namespace vaquita;

double milliseconds_for(const std::function<void()>& job) {
  const auto start = std::chrono::steady_clock::now();
  job();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
      .count();
}

void draw_field(Canvas& canvas, const auto& model, const std::vector<Material>& materials,
                float frame) {
  canvas.set_camera({.eye = {0, 9, 13}});
  canvas.set_fog(Fog{.start = 10, .end = 60});
  canvas.set_ambient(grey(0.2F));
  canvas.add_light(DirectionalLight{{1, -2, -1}});
  canvas.add_light(SpecularLight{{1, -2, -1}});
  canvas.add_light(PointLight{{0, 2, 0}, rgb(0xFF8040), {.quadratic = 0.1F}});
  for (int draw = 0; draw < 400; ++draw) {
    const auto [row, column] = std::div(draw, 20);
    const Vec3 place{0.8F * static_cast<float>(column - 10), 0, 0.9F * static_cast<float>(6 - row)};
    canvas.draw(model, materials[draw % materials.size()],
                translate(place) * rotate_y(frame) * scale(0.4F));
  }
}

void report(const char* name, const auto& model) {
  std::vector<Material> materials;
  for (u32 hue = 1; hue <= 12; ++hue) {
    const Image image = checkerboard(128, 8, rgb(hue * 0x13'2F'57), white);
    materials.push_back(
        {.diffuse = rgb(0xFFFFFF - hue * 0x0408),
         .specular = grey(0.5F),
         .texture = Texture(image, {.format = TextureFormat::cmpr, .mipmaps = true})});
  }
  const auto source = animate([&](Canvas& canvas, int frame) {
    draw_field(canvas, model, materials, static_cast<float>(frame));
  });
  Player player(source->start());
  std::array<double, 31> encoding{};
  std::array<double, 31> rendering{};
  for (std::size_t frame = 0; frame < encoding.size(); ++frame) {
    Frame commands;
    encoding[frame] = milliseconds_for([&] { commands = *source->next(); });
    rendering[frame] = milliseconds_for([&] { player.play(std::move(commands)); });
  }
  const auto median = [](auto times) {
    std::sort(times.begin(), times.end());
    return times[times.size() / 2];
  };
  fmt::print("{:<12} encoding {:6.2f} ms  rendering {:6.2f} ms  {:5.1f}%\n", name, median(encoding),
             median(rendering), 100 * median(encoding) / median(rendering));
}

}  // namespace

int main() {
  const Geometry model = shapes::cylinder(18, 4);
  report("DisplayList", DisplayList(model));
  report("Mesh", Mesh(model));
  report("Geometry", model);
}
