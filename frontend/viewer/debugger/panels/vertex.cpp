// One vertex of the selected draw, from its bytes to the screen.
#include "viewer/debugger/panel.hpp"
#include "viewer/debugger/parts.hpp"

namespace vaquita::viewer {
namespace {

class VertexPanel final : public Panel {
 public:
  explicit VertexPanel(Workspace& workspace) : Panel(workspace, "Vertex") {}

  void show() override {
    const command::Draw* draw = work.inspector().draw_at(work.cursor());
    if (draw == nullptr || draw->count == 0)
      return wrapped("Select a draw to follow one of its vertices.", color::dim);

    caption("Vertex");
    ImGui::SetNextItemWidth(em(8));
    ImGui::InputInt("##number", &number_);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-FLT_MIN);
    ImGui::SliderInt("##slider", &number_, 0, draw->count - 1,
                     fmt::format("%d of {}", draw->count).c_str());
    number_ = std::clamp(number_, 0, draw->count - 1);

    const inspect::VertexStory& story = story_.get(work.notices, {work.stamp(), number_}, [&] {
      return follow_vertex(work.inspector(), work.cursor(), number_);
    });
    work.vertex = story.place;
    ImGui::BeginChild("steps");
    show_steps(story.steps);
    ImGui::EndChild();
  }

 private:
  int number_ = 0;
  Cached<std::pair<Stamp, int>, inspect::VertexStory> story_;
};

}  // namespace

std::unique_ptr<Panel> vertex_panel(Workspace& work) { return std::make_unique<VertexPanel>(work); }

}  // namespace vaquita::viewer
