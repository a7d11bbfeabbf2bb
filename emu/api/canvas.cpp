#include "api/commands/lighting.hpp"
#include "api/commands/shadow.hpp"
#include "api/painter.hpp"
#include "base/require.hpp"

namespace vaquita {

Controls& Canvas::controls() { return painter_.controls(); }

const Target& Canvas::target() const { return painter_.target(); }

Rect Canvas::viewport() const { return painter_.scene().viewport; }

const Camera& Canvas::camera() const { return painter_.scene().camera; }

void Canvas::set_viewport(Rect area) {
  require(!area.empty(), "a viewport cannot be {}x{}", area.width(), area.height());
  painter_.set_view(camera(), area);
  set_scissor(area);
}

void Canvas::set_scissor(Rect area) { painter_.scene().scissor = area; }

void Canvas::set_camera(const Camera& camera) { painter_.set_view(camera, viewport()); }

u32 Canvas::add_light(const Light& light) {
  std::vector<Light>& lights = painter_.scene().lights;
  require(lights.size() < max_lights, "GX has only {} lights: draw again to add more", max_lights);
  api::check_light(light);
  lights.push_back(light);
  return static_cast<u32>(lights.size() - 1);
}

void Canvas::set_ambient(Color color) { painter_.scene().ambient = color; }

void Canvas::clear_lights() {
  painter_.scene().lights.clear();
  painter_.scene().ambient.reset();
}

void Canvas::set_fog(const std::optional<Fog>& fog) {
  if (fog) api::check_fog(*fog);
  painter_.scene().fog = fog;
}

void Canvas::set_shadow(const std::optional<Shadow>& shadow) {
  if (shadow) api::check_shadow(*shadow);
  painter_.scene().shadow = shadow;
}

void Canvas::clear(Color color) { painter_.clear(color); }

void Canvas::draw(const Geometry& geometry, const Material& material, const Pose& pose) {
  painter_.draw(geometry, material, pose);
}

void Canvas::draw(const Mesh& mesh, const Material& material, const Pose& pose) {
  painter_.draw(mesh, material, pose);
}

Texture Canvas::render_to_texture(const Target& target, const Drawing& drawing,
                                  const CopyOptions& options) {
  return painter_.render_to_texture(target, drawing, options);
}

Shadow Canvas::render_shadow(const Camera& camera, const Drawing& casters, int size) {
  require(size >= 4 && size <= efb_height && size % 2 == 0,
          "a shadow map's size is even, and from 4 to {}, not {}", efb_height, size);
  const auto from_the_light = [&](Canvas& inner) {
    inner.set_camera(camera);
    inner.set_shadow(std::nullopt);
    // Whatever lies outside the map reads the texels at its edge, so those must stay empty.
    inner.set_scissor({1, 1, size - 1, size - 1});
    casters(inner);
  };
  return {render_to_texture({.width = size, .height = size, .format = PixelFormat::rgb8_z24},
                            from_the_light, {.format = TextureFormat::ia8, .depth = true}),
          camera};
}

Texture Canvas::copy_to_texture(const CopyOptions& options) {
  return painter_.copy_to_texture(options);
}

void Canvas::pin_register(const Slot& slot, u32 index, u32 word) {
  require(index < slot.count, "there is no {} {}: there are {}", slot.name, index, slot.count);
  painter_.writer().pin(slot.bus, slot.address(index), word);
}

void Canvas::release_registers() { painter_.writer().release_pins(); }

}  // namespace vaquita
