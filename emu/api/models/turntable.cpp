// Shows a model from a file, lit and framed, with controls for what an artist would weigh up.
#include "api/models/model_file.hpp"
#include "base/require.hpp"

namespace vaquita {
namespace api {
namespace {

class Turntable {
 public:
  explicit Turntable(ModelFile file) : file_(std::move(file)), model_(fit_to_gx(file_, options_)) {}

  const Model& model() const { return model_; }

  void draw(Canvas& canvas, int frame) {
    Controls& controls = canvas.controls();
    const float spin = controls.number("spin", 1, {0, 6}, "Degrees that it turns in each frame");
    const bool z_is_up = controls.choice("up", 0, {"y", "z"}, "Which of its axes points up") == 1;
    const Vec3 light = controls.direction("light", {1, -1.4F, -1.6F}, "The way the light travels");
    const float ambient = controls.number("ambient", 0.35F, {0, 1}, "The light from all round");
    refit(read_options(controls));

    // The model is scaled to a radius of 1, which this view just holds.
    canvas.set_camera(controls.orbit({.eye = {0, 1.1F, 3.3F}, .fov = 35, .near = 0.05F, .far = 6}));
    canvas.set_ambient(grey(ambient));
    canvas.add_light(DirectionalLight{light, grey(0.7F)});
    canvas.add_light(DirectionalLight{{-2, 0.5F, -1}, grey(0.2F)});
    canvas.add_light(SpecularLight{light, grey(0.7F)});
    const float size = std::isnormal(model_.radius) ? model_.radius : 1;
    model_.draw(canvas, rotate_y(spin * static_cast<float>(frame) - 30) *
                            rotate_x(z_is_up ? -90 : 0) * scale(1 / size) *
                            translate(-model_.centre));
    explain(controls);
  }

 private:
  static ModelOptions read_options(Controls& controls) {
    using enum TextureFormat;
    static constexpr std::array<std::optional<TextureFormat>, 6> formats{
        std::nullopt, rgba8, rgb5a3, rgb565, c8, cmpr};
    const int halvings =
        controls.choice("texture-size", 0, {"1024", "512", "256", "128", "64", "32"},
                        "The longest side that a texture may have");
    const std::size_t format = controls.choice("texture-format", std::size_t{0},
                                               {"auto", "rgba8", "rgb5a3", "rgb565", "c8", "cmpr"},
                                               "They take 32, 16, 16, 8 and 4 bits for each texel");
    return {.texture_size = max_texture_size >> halvings, .texture_format = formats[format]};
  }

  void refit(const ModelOptions& options) {
    if (options == options_) return;
    model_ = fit_to_gx(file_, options);
    options_ = options;
  }

  void explain(Controls& controls) const {
    std::string idea = "This is the model as a console would draw it.";
    for (const std::string& note : model_.notes) idea += "\n\nNote: " + note + ".";
    controls.explain(
        {.idea = idea,
         .to_try = {"Drag the picture to look round the model, and turn the wheel to come closer.",
                    "Shrink or compress the textures until you can see the loss."},
         .unit = "The transform unit (XF) lights each vertex, and the TEV multiplies that colour "
                 "by the textures."});
    const auto kibibytes = [](std::size_t bytes) { return (bytes + 1023) / 1024; };
    controls.formula("triangles = {}, parts = {}", model_.triangles, model_.parts.size());
    controls.formula("memory = {} KiB of meshes + {} KiB of textures", kibibytes(model_.mesh_bytes),
                     kibibytes(model_.texture_bytes));
  }

  ModelFile file_;
  ModelOptions options_;
  Model model_;
};

}  // namespace
}  // namespace api

std::unique_ptr<Source> open_model(const std::filesystem::path& path,
                                   const std::function<void(const std::string&)>& on_note) {
  const auto turntable = std::make_shared<api::Turntable>(api::read_model(path));
  const Model& model = turntable->model();
  require(std::isfinite(model.radius + length(model.centre)),
          "{}: its coordinates are too large to draw", path.string());
  if (on_note) std::ranges::for_each(model.notes, on_note);
  return animate([turntable](Canvas& canvas, int frame) { turntable->draw(canvas, frame); },
                 {.format = PixelFormat::rgb8_z24, .background = rgb(0x303848)}, path.string());
}

}  // namespace vaquita
