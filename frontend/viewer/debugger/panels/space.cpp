// The selected draw or the whole frame in 3D, to circle round and to pick from.
#include <tuple>

#include "viewer/debugger/panel.hpp"
#include "viewer/debugger/parts.hpp"
#include "viewer/debugger/space/orbit.hpp"

namespace vaquita::viewer {
namespace {

class SpacePanel final : public Panel {
 public:
  explicit SpacePanel(Workspace& workspace) : Panel(workspace, "3D") {}

  void show() override {
    // The table of vertices goes with this view, so it comes up when the view does.
    if (std::exchange(last_shown_, ImGui::GetFrameCount()) + 1 != ImGui::GetFrameCount())
      work.panel_to_raise = "Vertex";
    show_controls();
    options_.space = work.space;
    const SceneKey key{work.stamp(), options_};
    const SpaceScene& scene = scene_.get(work.notices, key, [&] { return make_scene(); });

    const ImVec2 room = ImGui::GetContentRegionAvail();
    canvas_ = {
        ImGui::GetCursorScreenPos(),
        {std::max(room.x, 2.0F), std::max(room.y - ImGui::GetTextLineHeightWithSpacing(), 2.0F)}};
    ImGui::InvisibleButton("canvas", canvas_.size,
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight);
    orbit_.aspect = canvas_.size.x / canvas_.size.y;
    follow_mouse(scene);
    if (fit_ != Fit::nothing)
      orbit_.fit(fit_ == Fit::draw ? scene.own_bounds() : scene.whole_bounds());
    drawn_.get(work.notices, {key, orbit_}, [&] {
      texture_.load(work.screen, orbit_.render(scene, static_cast<int>(canvas_.size.x)),
                    Sampling::smooth);
      return true;
    });
    paint(scene);
    show_footer(scene);
  }

 private:
  /// What the camera keeps in view, until the user moves it.
  enum class Fit : u8 { nothing, draw, all };
  using SceneKey = std::pair<Stamp, SpaceOptions>;

  bool shows_others() { return options_.whole_frame || !work.draw(); }

  void show_controls() {
    const Space before = work.space;
    for (const Space space : {Space::model, Space::eye, Space::clip}) {
      if (ImGui::RadioButton(std::string(name_of(space)).c_str(), work.space == space))
        work.space = space;
      tooltip(space == Space::model ? "As the draw gives its vertices."
              : space == Space::eye
                  ? "After the position matrix. The camera is at the origin, and looks along -z."
                  : "After the projection and the divide by w. The view volume is a box.");
      ImGui::SameLine();
    }
    if (work.space != before) fit_ = work.space == Space::model ? Fit::draw : Fit::all;
    if (ImGui::Button("Fit draw")) fit_ = Fit::draw;
    ImGui::SameLine();
    if (ImGui::Button("Fit all")) fit_ = Fit::all;
    for (const auto& [label, flag] : {std::pair("Whole frame", &options_.whole_frame),
                                      {"Frustum", &options_.frustum},
                                      {"Guard band", &options_.guard_band},
                                      {"Lights", &options_.lights},
                                      {"Normals", &options_.normals}}) {
      same_line_if_room(ImGui::CalcTextSize(label).x + em(2));
      ImGui::Checkbox(label, flag);
    }
  }

  /// With no draw selected, the one with most vertices gives the spaces and the view volume.
  SpaceScene make_scene() {
    std::span<const inspect::DrawGeometry> others;
    if (shows_others())
      others = frame_.get(work.notices, work.frame_stamp(),
                          [&] { return trace_geometry(work.inspector()); });
    if (work.draw()) return {work.geometry(), true, work.registers().now, others, options_};
    if (others.empty()) return {};
    const auto& largest =
        *std::ranges::max_element(others, {}, [](const inspect::DrawGeometry& draw) {
          return std::pair(draw.projection == ProjectionKind::perspective, draw.vertices.size());
        });
    return {largest, false, work.inspector().registers_after(largest.command), others, options_};
  }

  std::optional<ImVec2> to_screen(std::optional<Vec3> point) const {
    const std::optional<Vec2> place = point ? orbit_.project(*point) : std::nullopt;
    if (!place) return {};
    return canvas_.corner + ImVec2{place->x * canvas_.size.x, place->y * canvas_.size.y};
  }
  Vec2 as_share(ImVec2 step) const { return {step.x / canvas_.size.x, step.y / canvas_.size.y}; }

  void follow_mouse(const SpaceScene& scene) {
    const ImGuiIO& io = ImGui::GetIO();
    constexpr float degrees_per_em = 6;
    if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left)) {
      orbit_.turn(Vec2{-io.MouseDelta.x, io.MouseDelta.y} * (degrees_per_em / em(1)));
      dragged_ = true;
    }
    if (ImGui::IsItemActive() && ImGui::IsMouseDown(ImGuiMouseButton_Right)) {
      orbit_.pan(as_share(io.MouseDelta));
      dragged_ = true;
      fit_ = Fit::nothing;
    }
    if (ImGui::IsItemHovered() && io.MouseWheel != 0) {
      orbit_.distance = std::clamp(orbit_.distance * std::pow(0.8F, io.MouseWheel), 1e-9F, 1e18F);
      fit_ = Fit::nothing;
    }
    if (ImGui::IsItemDeactivated() && !std::exchange(dragged_, false)) pick(scene, io.MousePos);
  }

  /// A click near a vertex of the selected draw picks that, and otherwise the draw under it.
  void pick(const SpaceScene& scene, ImVec2 mouse) {
    const Ray ray = orbit_.ray_through(as_share(mouse - canvas_.corner));
    const std::optional<CommandIndex> under = scene.draw_along(ray);
    std::optional<u32> best;
    // Of those within reach, one that is near the camera is likely to be the one that is seen.
    float least_miss = std::numeric_limits<float>::infinity();
    const std::span vertices = scene.own_vertices();
    for (u32 number = 0; work.draw() && number < vertices.size(); ++number) {
      const std::optional<ImVec2> place = to_screen(vertices[number]);
      const float gap = place ? std::hypot(place->x - mouse.x, place->y - mouse.y) / em(1) : 0;
      if (!place || (gap > 0.7F && under != work.cursor())) continue;
      const float miss = gap + 4 * length(*vertices[number] - ray.start) / orbit_.distance;
      if (miss >= least_miss) continue;
      least_miss = miss;
      best = number;
    }
    if (best) {
      work.vertex_number = *best;
      work.panel_to_raise = "Vertex";
    } else if (under) {
      work.select(*under);
    }
  }

  void paint(const SpaceScene& scene) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.PushClipRect(canvas_.corner, canvas_.end(), true);
    texture_.draw(list, canvas_.corner, canvas_.end());
    for (const SpaceScene::Label& label : scene.labels()) {
      const std::optional<ImVec2> place = to_screen(label.place);
      if (!place) continue;
      const ImVec2 corner = *place + ImVec2{em(0.4F), 0};
      list.AddRectFilled(corner, corner + ImGui::CalcTextSize(label.text.c_str()),
                         with_alpha(color::backdrop, 160));
      list.AddText(corner, packed(label.color.to_rgba8()), label.text.c_str());
    }
    if (work.draw() && work.vertex_number < scene.own_vertices().size()) {
      if (const std::optional<ImVec2> place = to_screen(scene.own_vertices()[work.vertex_number]))
        mark_vertex(list, *place);
    }
    list.PopClipRect();
  }

  void show_footer(const SpaceScene& scene) {
    if (work.draw()) {
      swatch(space_ink::culled_side.to_rgba8());
      ImGui::SameLine(0, em(0.2F));
      text("Culled side.", color::dim);
      ImGui::SameLine();
    }
    if (scene.draws_left_out() > 0 && !ImGui::IsMouseHoveringRect(canvas_.corner, canvas_.end()))
      return text(
          fmt::format("Another projection hides {} draws: see clip space.", scene.draws_left_out()),
          color::dim);
    text("Drag turns, right drag pans, wheel zooms, click picks.", color::dim);
  }

  SpaceOptions options_;
  Cached<FrameStamp, std::vector<inspect::DrawGeometry>> frame_;
  Cached<SceneKey, SpaceScene> scene_;
  Cached<std::pair<SceneKey, Orbit>, bool> drawn_;
  ScreenImage texture_;
  Box canvas_;
  Orbit orbit_;
  Fit fit_ = Fit::all;
  bool dragged_ = false;
  int last_shown_ = 0;  ///< As ImGui counts its frames.
};

}  // namespace

std::unique_ptr<Panel> space_panel(Workspace& work) { return std::make_unique<SpacePanel>(work); }

}  // namespace vaquita::viewer
