// What in this frame might go wrong on a console.
#include "viewer/debugger/panel.hpp"
#include "viewer/debugger/parts.hpp"

namespace vaquita::viewer {
namespace {

class HazardsPanel final : public Panel {
 public:
  explicit HazardsPanel(Workspace& workspace) : Panel(workspace, "Hazards") {}

  void show() override {
    const std::vector<inspect::Hazard>& hazards = work.report().hazards;
    if (hazards.empty())
      return wrapped("None in this frame. 'vaquita check' also finds those that span frames.",
                     color::dim);
    for (const auto& [finding, command] : hazards) {
      ImGui::PushID(&finding);
      text(fmt::format("{} {}", name_of(finding.severity), finding.rule),
           color_of(finding.severity));
      ImGui::SameLine();
      if (ImGui::SmallButton(name_of_command(work, command).c_str())) work.select(command);
      if (finding.count > 1) {
        ImGui::SameLine();
        text(fmt::format("and {} more", with_commas(finding.count - 1)), color::dim);
      }
      wrapped(finding.message);
      if (finding.culprit) wrapped("Set by: " + finding.culprit->command, color::dim);
      wrapped(finding.cure, color::dim);
      ImGui::Separator();
      ImGui::PopID();
    }
  }
};

}  // namespace

std::unique_ptr<Panel> hazards_panel(Workspace& work) {
  return std::make_unique<HazardsPanel>(work);
}

}  // namespace vaquita::viewer
