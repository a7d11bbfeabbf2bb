// Step through a frame, undo and save.
#include "viewer/debugger/panel.hpp"
#include "viewer/debugger/parts.hpp"

namespace vaquita::viewer {
namespace {

class ToolbarPanel final : public Panel {
 public:
  explicit ToolbarPanel(Workspace& workspace) : Panel(workspace, "Toolbar") {}

  void show() override {
    const inspect::Listing& listing = work.listing();
    if (const auto way = stepper("Draw", work.draw(), listing.draws.size(), "Up, Down"))
      work.step_draw(*way);
    ImGui::SameLine();
    if (const auto way =
            stepper("Command", work.cursor(), listing.commands.size(), "Shift+Up, Shift+Down"))
      work.step_command(*way);
    show_actions();
  }

 private:
  static std::optional<inspect::Direction> stepper(const char* name,
                                                   std::optional<std::size_t> place,
                                                   std::optional<std::size_t> count,
                                                   const char* keys) {
    const std::optional<inspect::Direction> way = step_arrows(name, keys);
    // Padded, so that the buttons stay under the mouse as the numbers change.
    const std::string total = count ? fmt::format("/{}", *count) : "";
    text(fmt::format(" {:<11}", (place ? std::to_string(*place) : "-") + total));
    return way;
  }

  void show_actions() {
    ImGui::SameLine();
    ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), ImGui::GetWindowWidth() - em(21.6F)));
    ImGui::BeginDisabled(!work.draw());
    if (ImGui::Button("Disable draw", {em(7.5F), 0})) work.disable_draw();
    ImGui::EndDisabled();
    ImGui::SameLine();
    ImGui::BeginDisabled(work.session().edits().empty());
    if (ImGui::Button("Undo", {em(3.5F), 0})) work.undo();
    ImGui::EndDisabled();
    ImGui::SameLine();
    if (ImGui::Button("Save as", {em(5), 0})) work.wants_to_save = true;
    ImGui::SameLine();
    text("F1 keys", color::dim);
  }
};

}  // namespace

std::unique_ptr<Panel> toolbar_panel(Workspace& work) {
  return std::make_unique<ToolbarPanel>(work);
}

}  // namespace vaquita::viewer
