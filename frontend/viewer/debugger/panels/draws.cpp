// The frame's draws, with their cycles and hazards, and what became of them.
#include <utility>

#include "viewer/debugger/funnel_view.hpp"
#include "viewer/debugger/panel.hpp"
#include "viewer/debugger/parts.hpp"

namespace vaquita::viewer {
namespace {

/// For a draw that left nothing or looks wrong, a word that says why. Empty for any other.
std::string_view trouble_of(const inspect::DrawFunnel& draw) {
  // By DrawWarning::Kind, and by DrawOutcome.
  constexpr std::array warnings{"NaN", "NaN", "NaN", "format?", "cull?"};
  constexpr std::array outcomes{"empty", "NaN",   "behind", "outside", "culled",  "scissor", "tiny",
                                "depth", "alpha", "masked", "alpha 0", "covered", "no copy"};
  static_assert(outcomes.size() == static_cast<u32>(inspect::DrawOutcome::in_texture));
  if (draw.left_nothing()) return outcomes[static_cast<u32>(draw.outcome)];
  return draw.warnings.empty() ? "" : warnings[static_cast<u32>(draw.warnings.front().kind)];
}

class DrawsPanel final : public Panel {
 public:
  explicit DrawsPanel(Workspace& workspace) : Panel(workspace, "Draws") {}

  void show() override {
    const std::vector<CommandIndex>& draws = work.listing().draws;
    // The search keeps its texts, which have no verdicts while the frames are playing.
    if (std::exchange(was_paused_, work.settings.paused) != work.settings.paused) search_.forget();
    const std::vector<u32>& rows =
        search_.show(work, "Search: strip, culled, warning...", draws.size(),
                     [&](u32 draw) { return summary(draw); });
    const u64 costliest = costliest_.get(work.notices, work.frame_stamp(), [&] {
      u64 most = 1;
      for (const DrawTiming& timing : work.report().timing.draws)
        most = std::max(most, timing.cycles);
      return most;
    });
    const float room = ImGui::GetContentRegionAvail().y;
    if (begin_list(
            "draws",
            {{"#", 2.6F}, {"Primitive", 0}, {"Verts", 2.6F}, {"   Cycles", 4.8F}, {"", 0.6F}},
            std::max(room - std::min(em(19), 0.55F * room), 1.0F))) {
      visible_rows(rows.size(), [&](std::size_t row) { show_row(rows[row], costliest); });
      search_.follow(
          work, static_cast<u32>(std::ranges::lower_bound(draws, work.cursor()) - draws.begin()));
      ImGui::EndTable();
    }
    funnel_view_.show(work);
  }

 private:
  std::string summary(u32 number) {
    std::string lines = summary_of_draw(work, number);
    const inspect::DrawFunnel* funnel = funnel_of(work, number);
    if (funnel == nullptr) return lines;
    lines += (funnel->left_nothing() ? "\nmissing: " : "\n") + funnel->verdict;
    for (const inspect::DrawWarning& warning : funnel->warnings)
      lines += "\nwarning: " + warning.text;
    return lines;
  }

  void show_row(u32 number, u64 costliest) {
    const CommandIndex command = work.listing().draws[number];
    const command::Draw& draw = *work.inspector().draw_at(command);
    const inspect::DrawReport& report = work.report().draws[number];
    if (list_row(std::to_string(number), command == work.cursor())) {
      work.select(command);
      funnel_view_.open_draw();
    }
    if (ImGui::IsItemHovered()) tooltip(summary(number));
    const inspect::DrawFunnel* funnel = funnel_of(work, number);
    const std::string_view trouble = funnel != nullptr ? trouble_of(*funnel) : "";
    const ImU32 ink = funnel != nullptr ? color_of(*funnel) : color::text;
    if (!trouble.empty()) ImGui::TableSetBgColor(ImGuiTableBgTarget_RowBg1, with_alpha(ink, 36));

    constexpr std::array shapes{"quads", "quads", "triangles",  "strip",
                                "fan",   "lines", "line strip", "points"};
    ImGui::TableNextColumn();
    text(trouble.empty() ? shapes[static_cast<u32>(draw.primitive)] : trouble, ink);
    ImGui::TableNextColumn();
    right_aligned(std::to_string(draw.count), ink);

    ImGui::TableNextColumn();
    if (const DrawTiming* timing = work.report().timing_of(report)) {
      const ImVec2 corner =
          ImGui::GetCursorScreenPos() + ImVec2{ImGui::GetContentRegionAvail().x, 0};
      const float share = static_cast<float>(timing->cycles) / static_cast<float>(costliest);
      ImGui::GetWindowDrawList()->AddRectFilled(corner - ImVec2{em(4.8F * share), 0},
                                                corner + ImVec2{0, em(1)},
                                                with_alpha(color_of(timing->bottleneck()), 70));
      right_aligned(with_commas(timing->cycles));
    }

    ImGui::TableNextColumn();
    Severity worst = Severity::note;
    for (const std::size_t hazard : report.hazards)
      worst = std::max(worst, work.report().hazards[hazard].finding.severity);
    if (!report.hazards.empty()) text(worst == Severity::note ? "i" : "!", color_of(worst));
  }

  Search search_;
  bool was_paused_ = false;
  FunnelView funnel_view_;
  Cached<FrameStamp, u64> costliest_;
};

}  // namespace

std::unique_ptr<Panel> draws_panel(Workspace& work) { return std::make_unique<DrawsPanel>(work); }

}  // namespace vaquita::viewer
