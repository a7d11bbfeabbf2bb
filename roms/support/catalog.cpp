#include <vaquita/api/animation.hpp>
#include <vaquita/roms.hpp>

namespace vaquita::roms {

// Each ROM is one file in roms/, with a namespace of its own.
// clang-format off
namespace triangle { Animation make(); }
namespace cube { Animation make(); }
namespace projection { Animation make(); }
namespace guard_band { Animation make(); }
namespace z_fighting { Animation make(); }
namespace phong_sphere { Animation make(); }
namespace shading { Animation make(); }
namespace lights { Animation make(); }
namespace skinning { Animation make(); }
namespace texturing { Animation make(); }
namespace blending { Animation make(); }
namespace fog { Animation make(); }
namespace toon { Animation make(); }
namespace volume_lights { Animation make(); }
namespace bump_lights { Animation make(); }
namespace shadows { Animation make(); }
namespace bottlenecks { Animation make(); }
namespace showcase { Animation make(); }
// clang-format on

namespace {

struct Entry {
  RomInfo info;
  Animation (*make)();
};

/// A course: geometry, then light, then textures and pixels, and then effects that combine them.
constexpr Entry catalog[] = {
    {{"triangle", "Three vertices and three colours"}, triangle::make},
    {{"cube", "A mesh, a texture and a light"}, cube::make},
    {{"projection", "Perspective against orthographic, and field of view"}, projection::make},
    {{"guard-band", "Triangles that are rejected, scissored and clipped"}, guard_band::make},
    {{"z-fighting", "The four 16-bit depth encodings against 24 bits"}, z_fighting::make},
    {{"phong-sphere", "Ambient, diffuse and specular light, and their sum"}, phong_sphere::make},
    {{"shading", "Flat against Gouraud shading, and a per-pixel highlight"}, shading::make},
    {{"lights", "Point, spot and directional lights with attenuation"}, lights::make},
    {{"skinning", "A limb bent by the matrix palette and by weights"}, skinning::make},
    {{"texturing", "Wrap modes, filters, mipmaps and a sphere map"}, texturing::make},
    {{"blending", "Blend factors, the order of drawing, and the alpha test"}, blending::make},
    {{"fog", "Fog by distance, and its five curves"}, fog::make},
    {{"toon", "A ramp that the lit colour looks up, and an outline"}, toon::make},
    {{"volume-lights", "Omni, spot and fake spot lights from texgen alone"}, volume_lights::make},
    {{"bump-lights", "Per-pixel DOT3 bump mapping, beside cheaper kinds"}, bump_lights::make},
    {{"shadows", "A shadow map, with its bias and its resolution"}, shadows::make},
    {{"bottlenecks", "Bound by vertices, by fill and by texture misses"}, bottlenecks::make},
    {{"showcase", "Fog, mirrored water, indirect warping and particles"}, showcase::make},
};

const Entry* find_entry(std::string_view name) {
  for (const Entry& entry : catalog) {
    if (entry.info.name == name) return &entry;
  }
  return nullptr;
}

}  // namespace
}  // namespace vaquita::roms

namespace vaquita {

std::vector<RomInfo> list_roms() {
  std::vector<RomInfo> list;
  for (const roms::Entry& entry : roms::catalog) list.push_back(entry.info);
  return list;
}

bool is_rom(std::string_view name) { return roms::find_entry(name) != nullptr; }

std::unique_ptr<Source> open_rom(std::string_view name, const RomOptions& options) {
  const roms::Entry* entry = roms::find_entry(name);
  if (entry == nullptr)
    throw Error("there is no ROM named " + std::string(name) + "; `vaquita roms` lists them");
  Target target{.background = rgb(0x101420)};
  if (options.depth24) target.format = PixelFormat::rgb8_z24;
  const auto from_first_frame = [animation = entry->make(), options](Canvas& canvas, int frame) {
    animation(canvas, options.first_frame + frame);
  };
  return animate(from_first_frame, target, std::string(name));
}

}  // namespace vaquita
