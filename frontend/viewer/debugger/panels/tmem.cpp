// Where the selected draw's textures lie in the two banks of TMEM.
#include "viewer/debugger/panel.hpp"
#include "viewer/debugger/parts.hpp"

namespace vaquita::viewer {
namespace {

class TmemPanel final : public Panel {
 public:
  explicit TmemPanel(Workspace& workspace) : Panel(workspace, "TMEM") {}

  void show() override {
    const std::vector<inspect::TmemRegion> regions = inspect::tmem_regions(work.registers().now);
    show_bank("low ", 0, regions);
    show_bank("high", bank_size, regions);
    if (!begin_list("regions", {{"Map", 2.5F}, {"Use", 6}, {"From", 5}, {"Bytes", 0}})) return;
    for (const inspect::TmemRegion& region : regions) {
      const auto cell = [](std::string_view words, ImU32 ink = color::text) {
        ImGui::TableNextColumn();
        text(words, ink);
      };
      cell(std::to_string(region.map));
      cell(name_of(region.use), ink_of(region));
      cell(fmt::format("{:#07x}", region.start));
      cell(with_commas(region.size));
    }
    ImGui::EndTable();
  }

 private:
  static constexpr u32 bank_size = tmem_size / 2;

  static ImU32 ink_of(const inspect::TmemRegion& region) {
    return std::array{color::accent, color::good, color::changed}[static_cast<u32>(region.use)];
  }

  static void show_bank(const char* name, u32 start,
                        const std::vector<inspect::TmemRegion>& regions) {
    caption(name);
    const Box bar{ImGui::GetCursorScreenPos(),
                  {ImGui::GetContentRegionAvail().x, ImGui::GetFrameHeight()}};
    ImGui::Dummy(bar.size);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(bar.corner, bar.end(), color::backdrop);
    const auto x_of = [&](u32 address) {
      return bar.corner.x +
             bar.size.x *
                 static_cast<float>(std::clamp(address, start, start + bank_size) - start) /
                 bank_size;
    };
    for (const inspect::TmemRegion& region : regions) {
      const float left = x_of(region.start);
      const float right = x_of(region.start + region.size);
      if (right == left) continue;
      list.AddRectFilled({left, bar.corner.y}, {std::max(right - 1, left + 2), bar.end().y},
                         ink_of(region));
      if (right - left > em(1))
        list.AddText(ImVec2{left, bar.corner.y} + ImGui::GetStyle().FramePadding, color::backdrop,
                     std::to_string(region.map).c_str());
    }
  }
};

}  // namespace

std::unique_ptr<Panel> tmem_panel(Workspace& work) { return std::make_unique<TmemPanel>(work); }

}  // namespace vaquita::viewer
