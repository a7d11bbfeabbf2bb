// The vertices of the selected draw, and one of them from its bytes to the screen.
#include <cmath>

#include "viewer/debugger/panel.hpp"
#include "viewer/debugger/parts.hpp"

namespace vaquita::viewer {
namespace {

class VertexPanel final : public Panel {
 public:
  explicit VertexPanel(Workspace& workspace) : Panel(workspace, "Vertex") {}

  void show() override {
    const std::vector<inspect::PlacedVertex>& vertices = work.geometry().vertices;
    if (vertices.empty()) return wrapped("Select a draw to follow its vertices.", color::dim);
    u32& number = work.vertex_number;
    number = std::min(number, static_cast<u32>(vertices.size() - 1));
    show_table(vertices);

    const inspect::VertexStory& story = story_.get(work.notices, {work.stamp(), number}, [&] {
      return follow_vertex(work.inspector(), work.cursor(), number);
    });
    work.vertex = story.place;
    heading(fmt::format("Vertex {} of {}", number, vertices.size()));
    ImGui::BeginChild("steps");
    show_steps(story.steps);
    ImGui::EndChild();
  }

 private:
  /// Each takes six letters, so that the columns line up.
  static void show_numbers(std::span<const float> values) {
    std::string words;
    for (const float value : values) {
      const float size = std::abs(value);
      words += size >= 1e4F ? fmt::format("{:>6.0e}", value)
                            : fmt::format("{:>6.{}f}", value,
                                          size < 9.995F   ? 2
                                          : size < 99.95F ? 1
                                                          : 0);
    }
    ImGui::TableNextColumn();
    const bool is_finite =
        std::ranges::all_of(values, [](float value) { return std::isfinite(value); });
    text(words, is_finite ? color::text : color::bad);
  }

  void show_table(const std::vector<inspect::PlacedVertex>& vertices) {
    const bool in_clip = work.space == Space::clip;
    const float three_numbers = ImGui::CalcTextSize("0").x * 18 / em(1);
    const float height =
        std::min(0.4F * ImGui::GetContentRegionAvail().y,
                 static_cast<float>(vertices.size() + 2) * ImGui::GetTextLineHeightWithSpacing());
    if (!begin_list(
            "vertices",
            {{"#", 2.5F}, {"model x y z", three_numbers}, {in_clip ? "clip x y z w" : "eye x y z"}},
            height))
      return;
    if (std::exchange(revealed_, work.vertex_number) != work.vertex_number)
      reveal_row(work.vertex_number);
    visible_rows(vertices.size(), [&](std::size_t row) {
      if (list_row(std::to_string(row), row == work.vertex_number))
        revealed_ = work.vertex_number = static_cast<u32>(row);
      const inspect::PlacedVertex& vertex = vertices[row];
      if (vertex.skipped) {
        ImGui::TableNextColumn();
        return text("skipped", color::dim);
      }
      show_numbers(vertex.model);
      show_numbers(in_clip ? std::span<const float>(vertex.clip) : vertex.eye);
    });
    ImGui::EndTable();
  }

  u32 revealed_ = 0;
  Cached<std::pair<Stamp, u32>, inspect::VertexStory> story_;
};

}  // namespace

std::unique_ptr<Panel> vertex_panel(Workspace& work) { return std::make_unique<VertexPanel>(work); }

}  // namespace vaquita::viewer
