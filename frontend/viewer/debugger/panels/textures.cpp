// The textures that the selected draw looks up, with their mip levels and palettes.
#include <cmath>
#include <vaquita/stream/png.hpp>

#include "viewer/debugger/panel.hpp"
#include "viewer/debugger/parts.hpp"

namespace vaquita::viewer {
namespace {

class TexturesPanel final : public Panel {
 public:
  explicit TexturesPanel(Workspace& workspace) : Panel(workspace, "Textures") {}

  void show() override {
    const std::vector<Map>& maps =
        maps_.get(work.notices, {work.stamp(), channels_}, [&] { return load(); });
    if (maps.empty()) return wrapped("No stage looks up a texture here.", color::dim);
    show_controls();
    ImGui::BeginChild("maps");
    for (const Map& map : maps) {
      ImGui::PushID(static_cast<int>(map.bound.map));
      show_map(map);
      ImGui::PopID();
    }
    ImGui::EndChild();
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
      for (const Image& level : map.bound.levels)
        map.levels.emplace_back(work.screen, show_channels(level, channels_));
      map.palette.load(work.screen, show_channels(map.bound.palette, channels_));
    }
    return maps;
  }

  void show_controls() {
    static constexpr std::array<std::string_view, 7> zooms{"fit", "1x",  "2x", "4x",
                                                           "8x",  "16x", "32x"};
    caption("Channels");
    ImGui::SetNextItemWidth(em(5.5F));
    choose("##channels", channels_);
    ImGui::SameLine();
    caption("Zoom");
    ImGui::SetNextItemWidth(em(4.5F));
    zoom_ = choice("##zoom", zooms, zoom_).value_or(zoom_);
    tooltip("Drag a texture to pan.");
  }

  /// The levels lie in a row, in a box of their own that can be dragged about.
  void show_levels(const Map& map) const {
    if (map.levels.empty()) return;
    const ImGuiStyle& style = ImGui::GetStyle();
    const float height = map.levels.front().size().y;
    float width = 0;
    for (const ScreenImage& level : map.levels) width += level.size().x;
    const float gaps = style.ItemSpacing.x * static_cast<float>(map.levels.size());
    const float fitting =
        std::min((ImGui::GetContentRegionAvail().x - gaps) / width, em(14) / height);
    const float zoom = zoom_ > 0      ? static_cast<float>(1U << (zoom_ - 1))
                       : fitting >= 1 ? std::floor(fitting)
                                      : fitting;

    ImGui::BeginChild("levels", {0, std::min(height * zoom, em(22)) + style.ScrollbarSize + 1},
                      false, ImGuiWindowFlags_HorizontalScrollbar);
    bool pressed = false;
    for (std::size_t level = 0; level < map.levels.size(); ++level) {
      if (level > 0) ImGui::SameLine();
      show_image(map.levels[level], map.bound.levels[level], zoom, fmt::format("level {}", level));
      pressed |= ImGui::IsItemHovered() && ImGui::IsMouseDown(ImGuiMouseButton_Left);
    }
    if (pressed && ImGui::IsMouseDragging(ImGuiMouseButton_Left)) {
      ImGui::SetScrollX(ImGui::GetScrollX() - ImGui::GetIO().MouseDelta.x);
      ImGui::SetScrollY(ImGui::GetScrollY() - ImGui::GetIO().MouseDelta.y);
    }
    ImGui::EndChild();
  }

  /// Saves the chosen channels as a PNG, under a name that no file has yet.
  void save_image(const Image& image, const std::string& name) {
    const std::string channels =
        channels_ == inspect::TextureChannels::rgba ? "" : fmt::format("-{}", name_of(channels_));
    const std::filesystem::path path = work.transport().fresh_path(name + channels, ".png");
    work.notices.attempt([&] {
      save(show_channels(image, channels_), path);
      work.notices.saved(path);
    });
  }

  void show_save_buttons(const inspect::BoundTexture& bound) {
    if (bound.levels.empty()) return;
    const std::string name =
        fmt::format("-frame_{:04}-map{}", work.session().frame_number(), bound.map);
    if (ImGui::Button("Save PNG")) save_image(bound.levels.front(), name);
    tooltip("Into the current folder, with the channels that are shown.");
    if (bound.levels.size() > 1) {
      ImGui::SameLine();
      if (ImGui::Button("Save levels")) {
        for (std::size_t level = 0; level < bound.levels.size(); ++level)
          save_image(bound.levels[level], fmt::format("{}-level{}", name, level));
      }
    }
    if (bound.palette.pixels.empty()) return;
    ImGui::SameLine();
    if (ImGui::Button("Save palette")) save_image(bound.palette, name + "-palette");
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
    show_save_buttons(bound);
    show_levels(map);
    if (bound.palette.pixels.empty()) return;
    text(fmt::format("palette of {} entries", bound.palette.pixels.size()), color::dim);
    show_image(map.palette, bound.palette,
               std::max(1.0F, std::floor(em(13.8F) / map.palette.size().x)), "palette");
  }

  inspect::TextureChannels channels_{};
  u32 zoom_ = 0;  ///< 0 fits each texture, and n shows a texel as 2^(n - 1) pixels.
  Cached<std::pair<Stamp, inspect::TextureChannels>, std::vector<Map>> maps_;
};

}  // namespace

std::unique_ptr<Panel> textures_panel(Workspace& work) {
  return std::make_unique<TexturesPanel>(work);
}

}  // namespace vaquita::viewer
