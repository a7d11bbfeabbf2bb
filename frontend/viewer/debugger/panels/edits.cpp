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
    for (std::size_t index = 0; index < edits.size(); ++index) {
      ImGui::PushID(static_cast<int>(index));
      show_edit(index, edits[index]);
      ImGui::PopID();
    }
  }

 private:
  void show_edit(std::size_t index, const inspect::Edit& edit) {
    if (ImGui::Button("×")) work.defer([this, index] { work.session().remove_edit(index); });
    tooltip("Take this edit back.");
    ImGui::SameLine();
    if (bool persists = edit.persists; ImGui::Checkbox("persist", &persists))
      work.defer([this, index, persists] { work.session().set_persistence(index, persists); });
    tooltip("Make it in every later frame too, at the draw with the same number.");
    ImGui::SameLine(0, em(1.2F));
    ImGui::BeginGroup();
    ImGui::AlignTextToFramePadding();
    wrapped(fmt::format("{} {}: {}", edit.persists ? "From frame" : "Frame", edit.frame_number,
                        edit.label),
            edit.applies_to(work.session().frame_number()) ? color::text : color::dim);
    if (!edit.new_value.empty())
      wrapped(fmt::format("was {}, now {}", edit.old_value, edit.new_value), color::changed);
    ImGui::EndGroup();
  }
};

}  // namespace

std::unique_ptr<Panel> edits_panel(Workspace& work) { return std::make_unique<EditsPanel>(work); }

}  // namespace vaquita::viewer
