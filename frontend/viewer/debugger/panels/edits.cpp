// The edits so far.
#include "viewer/debugger/panel.hpp"
#include "viewer/debugger/parts.hpp"

namespace vaquita::viewer {
namespace {

class EditsPanel final : public Panel {
 public:
  explicit EditsPanel(Workspace& workspace) : Panel(workspace, "Edits") {}

  void show() override {
    const std::vector<inspect::Edit>& edits = work.session().edits();
    if (edits.empty()) {
      return wrapped(
          "What if? Drag or click a value under State, TEV, Matrices or Lights, or disable a "
          "draw or a stage. Nothing is written until you save.",
          color::dim);
    }
    for (const inspect::Edit& edit : edits) {
      text(fmt::format("Frame {}", edit.frame_number), color::dim);
      ImGui::SameLine();
      wrapped(edit.label);
    }
  }
};

}  // namespace

std::unique_ptr<Panel> edits_panel(Workspace& work) { return std::make_unique<EditsPanel>(work); }

}  // namespace vaquita::viewer
