// The frame's draws, with their cycles and hazards.
#include "viewer/debugger/panel.hpp"
#include "viewer/debugger/parts.hpp"

namespace vaquita::viewer {
namespace {

class DrawsPanel final : public Panel {
 public:
  explicit DrawsPanel(Workspace& workspace) : Panel(workspace, "Draws") {}

  void show() override {
    const std::vector<CommandIndex>& draws = work.listing().draws;
    const std::vector<u32>& rows =
        search_.show(work, "Search: strip, tev, warning...", draws.size(),
                     [&](u32 draw) { return summary_of_draw(work, draw); });
    const u64 costliest = costliest_.get(work.notices, work.frame_stamp(), [&] {
      u64 most = 1;
      for (const DrawTiming& timing : work.report().timing.draws)
        most = std::max(most, timing.cycles);
      return most;
    });
    if (!begin_list(
            "draws",
            {{"#", 2.6F}, {"Primitive", 0}, {"Verts", 2.6F}, {"   Cycles", 4.8F}, {"", 0.6F}}))
      return;
    visible_rows(rows.size(), [&](std::size_t row) { show_row(rows[row], costliest); });
    search_.follow(
        work, static_cast<u32>(std::ranges::lower_bound(draws, work.cursor()) - draws.begin()));
    ImGui::EndTable();
  }

 private:
  void show_row(u32 number, u64 costliest) {
    const CommandIndex command = work.listing().draws[number];
    const command::Draw& draw = *work.inspector().draw_at(command);
    const inspect::DrawReport& report = work.report().draws[number];
    if (list_row(std::to_string(number), command == work.cursor())) work.select(command);
    if (ImGui::IsItemHovered()) tooltip(summary_of_draw(work, number));

    constexpr std::array shapes{"quads", "quads", "triangles",  "strip",
                                "fan",   "lines", "line strip", "points"};
    ImGui::TableNextColumn();
    const ImU32 ink = draw.count == 0 ? color::dim : color::text;
    text(shapes[static_cast<u32>(draw.primitive)], ink);
    ImGui::TableNextColumn();
    right_aligned(std::to_string(draw.count), ink);

    ImGui::TableNextColumn();
    if (report.timing) {
      const ImVec2 corner =
          ImGui::GetCursorScreenPos() + ImVec2{ImGui::GetContentRegionAvail().x, 0};
      const float share = static_cast<float>(report.timing->cycles) / static_cast<float>(costliest);
      ImGui::GetWindowDrawList()->AddRectFilled(
          corner - ImVec2{em(4.8F * share), 0}, corner + ImVec2{0, em(1)},
          with_alpha(color_of(report.timing->bottleneck()), 70));
      right_aligned(with_commas(report.timing->cycles));
    }

    ImGui::TableNextColumn();
    Severity worst = Severity::note;
    for (const std::size_t hazard : report.hazards)
      worst = std::max(worst, work.report().hazards[hazard].finding.severity);
    if (!report.hazards.empty()) text(worst == Severity::note ? "i" : "!", color_of(worst));
  }

  Search search_;
  Cached<FrameStamp, u64> costliest_;
};

}  // namespace

std::unique_ptr<Panel> draws_panel(Workspace& work) { return std::make_unique<DrawsPanel>(work); }

}  // namespace vaquita::viewer
