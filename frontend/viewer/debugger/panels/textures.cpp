// The textures that the selected draw looks up, with their mip levels and palettes.
#include <cmath>

#include "viewer/debugger/panel.hpp"
#include "viewer/debugger/parts.hpp"

namespace vaquita::viewer {
namespace {

class TexturesPanel final : public Panel {
 public:
  explicit TexturesPanel(Workspace& workspace) : Panel(workspace, "Textures") {}

  void show() override {
    const std::vector<Map>& maps = maps_.get(work.notices, work.stamp(), [&] { return load(); });
    if (maps.empty()) wrapped("No stage looks up a texture here.", color::dim);
    for (const Map& map : maps) show_map(map);
  }

 private:
  struct Map {
    inspect::BoundTexture bound;
    std::vector<ScreenImage> levels;
    ScreenImage palette;
  };

  std::vector<Map> load() {
    std::vector<Map> maps;
    for (inspect::BoundTexture& bound :
         inspect::bound_textures(work.inspector().seek(work.cursor()))) {
      Map& map = maps.emplace_back(Map{std::move(bound), {}, {}});
      for (const Image& level : map.bound.levels) map.levels.emplace_back(work.screen, level);
      map.palette.load(work.screen, map.bound.palette);
    }
    return maps;
  }

  void show_map(const Map& map) {
    const inspect::BoundTexture& bound = map.bound;
    const TextureShape& shape = bound.shape;
    const auto mode = work.registers().now.get<bp::TextureMode>(bound.map);
    heading(fmt::format("Map {}: {} {}x{}, {}", bound.map, name_of(shape.format), shape.width,
                        shape.height,
                        bound.address ? fmt::format("at {:#010x}", *bound.address) : "preloaded"));
    wrapped(fmt::format("wrap {}, {}; magnify {}, minify {}, mip {}", name_of(mode.wrap_s),
                        name_of(mode.wrap_t), name_of(mode.magnify), name_of(mode.minify),
                        name_of(mode.mip)),
            color::dim);

    const float fitting = em(13.8F) / static_cast<float>(std::max(shape.width, shape.height));
    const float zoom = fitting >= 1 ? std::floor(fitting) : fitting;
    for (std::size_t level = 0; level < map.levels.size(); ++level) {
      if (level > 0) same_line_if_room(map.levels[level].size().x * zoom);
      show_image(map.levels[level], bound.levels[level], zoom, fmt::format("level {}", level));
    }
    if (bound.palette.pixels.empty()) return;
    text(fmt::format("palette of {} entries", bound.palette.pixels.size()), color::dim);
    show_image(map.palette, bound.palette,
               std::max(1.0F, std::floor(em(13.8F) / map.palette.size().x)), "palette");
  }

  Cached<Stamp, std::vector<Map>> maps_;
};

}  // namespace

std::unique_ptr<Panel> textures_panel(Workspace& work) {
  return std::make_unique<TexturesPanel>(work);
}

}  // namespace vaquita::viewer
