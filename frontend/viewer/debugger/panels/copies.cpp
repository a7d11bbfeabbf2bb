// The frame's copies out of the EFB, and what the selected one wrote.
#include "viewer/debugger/panel.hpp"
#include "viewer/debugger/parts.hpp"

namespace vaquita::viewer {
namespace {

class CopiesPanel final : public Panel {
 public:
  explicit CopiesPanel(Workspace& workspace) : Panel(workspace, "Copies") {}

  void show() override {
    const std::vector<inspect::CopyRecord>& copies = work.listing().copies;
    if (copies.empty()) return text("This frame copies nothing.", color::dim);
    chosen_ = std::min(chosen_, copies.size() - 1);
    ImGui::BeginChild("list", {-em(13), 0});
    if (begin_list("copies", {{"To", 4}, {"Size", 4.2F}, {"Address", 5.2F}, {"From", 0}})) {
      visible_rows(copies.size(), [&](std::size_t row) { show_row(row, copies[row]); });
      ImGui::EndTable();
    }
    ImGui::EndChild();

    const Result& result = result_.get(work.notices, {work.frame_stamp(), chosen_}, [&] {
      const Image image = copy_result(work.inspector(), copies[chosen_]);
      return Result{image, ScreenImage(work.screen, image, Sampling::smooth)};
    });
    if (result.image.pixels.empty()) return;
    ImGui::SameLine();
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const ImVec2 size = result.texture.size();
    show_image(result.texture, result.image, std::min(room.x / size.x, room.y / size.y), "copy");
  }

 private:
  struct Result {
    Image image;
    ScreenImage texture;
  };

  void show_row(std::size_t row, const inspect::CopyRecord& copy) {
    const CopyPlan& plan = copy.plan;
    if (list_row(std::string(plan.control.to_xfb ? "display" : name_of(plan.control.format())),
                 row == chosen_)) {
      chosen_ = row;
      work.select(copy.command);
    }
    for (const std::string& cell :
         {fmt::format("{}x{}", plan.width, plan.height), fmt::format("{:#010x}", plan.address),
          fmt::format("{}, {}{}", plan.source.left, plan.source.top,
                      plan.control.clear ? ", clears" : "")}) {
      ImGui::TableNextColumn();
      text(cell);
    }
  }

  std::size_t chosen_ = 0;
  Cached<std::pair<FrameStamp, std::size_t>, Result> result_;
};

}  // namespace

std::unique_ptr<Panel> copies_panel(Workspace& work) { return std::make_unique<CopiesPanel>(work); }

}  // namespace vaquita::viewer
