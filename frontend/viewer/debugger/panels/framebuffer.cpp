// The frame up to the selected command, to zoom into and click on.
#include <cmath>
#include <tuple>

#include "viewer/debugger/panel.hpp"
#include "viewer/debugger/parts.hpp"

namespace vaquita::viewer {
namespace {

class FramebufferPanel final : public Panel {
 public:
  explicit FramebufferPanel(Workspace& workspace) : Panel(workspace, "Framebuffer") {}

  void show() override {
    show_controls();
    // In this order, one run of the frame serves both.
    const std::vector<inspect::Segment>& outline = outline_.get(work.notices, work.stamp(), [&] {
      return inspect::outline(work.inspector().triangles(work.cursor()));
    });
    const CommandIndex shown = whole_frame_ ? work.inspector().last_command() : work.cursor();
    const Shown& shown_view = shown_.get(work.notices, {work.frame_stamp(), shown, options_},
                                         [&] { return render_shown(shown); });

    const float footer = ImGui::GetTextLineHeightWithSpacing() + legend_height_;
    const ImVec2 room = ImGui::GetContentRegionAvail();
    canvas_ = {ImGui::GetCursorScreenPos(),
               {std::max(room.x, 1.0F), std::max(room.y - footer, 1.0F)}};
    ImGui::InvisibleButton("canvas", canvas_.size);
    const std::optional<Point> hovered = follow_mouse(shown_view);
    paint(shown_view, outline);
    show_legend(shown_view.view.legend);
    show_values(shown_view, hovered);
  }

 private:
  struct Shown {
    inspect::View view;
    Image colors;
    DepthImage depths;
  };

  void show_controls() {
    ImGui::SetNextItemWidth(em(6.5F));
    choose("##channel", options_.channel);
    ImGui::SameLine();
    caption("Overlay");
    ImGui::SetNextItemWidth(em(10));
    const bool was_wide = options_.overlay == inspect::Overlay::guard_band;
    choose("##overlay", options_.overlay);
    fitted_ |= was_wide != (options_.overlay == inspect::Overlay::guard_band);
    same_line_if_room(em(8));
    ImGui::Checkbox("Whole frame", &whole_frame_);
    tooltip("Show the draws after the selected one too.");
    same_line_if_room(em(6));
    fitted_ |= ImGui::Button("Fit");
    ImGui::SameLine();
    text(fmt::format("{:.0f}%", 100 * zoom_), color::dim);
  }

  Shown render_shown(CommandIndex command) {
    inspect::View view = render_view(work.inspector(), command, options_);
    Gpu& gpu = work.inspector().seek(command);
    loaded_as_.reset();
    return {std::move(view), gpu.color_buffer(), gpu.depth_buffer()};
  }

  ImVec2 to_screen(float x, float y) const {
    const ImVec2 place = canvas_.corner + canvas_.size * 0.5F + (ImVec2{x, y} - centre_) * zoom_;
    return {std::round(place.x), std::round(place.y)};
  }
  ImVec2 to_screen(Point pixel) const {
    return to_screen(static_cast<float>(pixel.x), static_cast<float>(pixel.y));
  }
  ImVec2 to_efb(ImVec2 place) const {
    return centre_ + (place - canvas_.corner - canvas_.size * 0.5F) * (1 / zoom_);
  }

  /// Follows the mouse, and returns the pixel under it.
  std::optional<Point> follow_mouse(const Shown& shown_view) {
    const ImGuiIO& io = ImGui::GetIO();
    if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left)) {
      centre_ = centre_ - io.MouseDelta * (1 / zoom_);
      dragged_ = true;
      fitted_ = false;
    }
    if (ImGui::IsItemHovered() && io.MouseWheel != 0) {
      const ImVec2 anchor = to_efb(io.MousePos);
      zoom_ = std::clamp(zoom_ * std::pow(1.3F, io.MouseWheel), 0.1F, 100.0F);
      centre_ = centre_ + anchor - to_efb(io.MousePos);
      fitted_ = false;
    }
    if (fitted_)
      fit_to(options_.overlay == inspect::Overlay::guard_band
                 ? shown_view.view.area
                 : inspect::Area(work.inspector().displayed_area()));
    const bool clicked = ImGui::IsItemDeactivated() && !std::exchange(dragged_, false);
    if (!ImGui::IsItemHovered()) return {};

    const ImVec2 place = to_efb(io.MousePos);
    const Point pixel{static_cast<int>(std::floor(place.x)), static_cast<int>(std::floor(place.y))};
    if (!shown_view.colors.bounds().contains(pixel)) return {};
    const bool picked = ImGui::IsMouseClicked(ImGuiMouseButton_Right);
    if (clicked || picked) {
      work.pixel = pixel;
      work.settings.paused = true;
    }
    if (clicked) work.panel_to_raise = "Pixel";
    if (picked) work.defer([this, pixel] { select_writer(pixel); });
    return pixel;
  }

  void fit_to(const inspect::Area& area) {
    zoom_ = std::min(canvas_.size.x / area.width(), canvas_.size.y / area.height());
    centre_ = {area.left + area.width() / 2, area.top + area.height() / 2};
  }

  void select_writer(Point pixel) {
    const inspect::PixelHistory history = pixel_history(work.inspector(), pixel);
    if (const inspect::Fragment* writer = history.last_written())
      work.session().select(writer->command);
  }

  void paint(const Shown& shown_view, const std::vector<inspect::Segment>& outline) {
    const inspect::Area& area = shown_view.view.area;
    const bool magnified =
        zoom_ * area.width() >= 2.0F * static_cast<float>(shown_view.view.image.width);
    const Sampling sampling = magnified ? Sampling::sharp : Sampling::smooth;
    if (std::exchange(loaded_as_, sampling) != sampling)
      texture_.load(work.screen, shown_view.view.image, sampling);

    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.PushClipRect(canvas_.corner, canvas_.end(), true);
    list.AddRectFilled(canvas_.corner, canvas_.end(), color::backdrop);
    texture_.draw(list, to_screen(area.left, area.top), to_screen(area.right, area.bottom));
    const float weight = work.screen.scale();
    for (const auto& [from, to] : outline)
      list.AddLine(to_screen(from[0], from[1]), to_screen(to[0], to[1]), outline_color,
                   1.5F * weight);
    if (work.pixel) {
      const ImVec2 from = to_screen(*work.pixel);
      const ImVec2 to = to_screen({work.pixel->x + 1, work.pixel->y + 1});
      const ImVec2 margin = ImVec2{1, 1} * (zoom_ < 6 ? 4 * weight : weight);
      list.AddRect(from - margin, to + margin, IM_COL32_BLACK, 0, 0, 3 * weight);
      list.AddRect(from - margin, to + margin, IM_COL32_WHITE, 0, 0, weight);
    }
    if (work.vertex) mark_vertex(list, to_screen((*work.vertex)[0], (*work.vertex)[1]));
    list.PopClipRect();
  }

  void show_legend(const std::vector<inspect::LegendEntry>& legend) {
    const float top = ImGui::GetCursorPosY();
    for (const inspect::LegendEntry& entry : legend) {
      if (&entry != legend.data())
        same_line_if_room(em(1.2F) + ImGui::CalcTextSize(entry.label.c_str()).x);
      swatch(entry.color);
      ImGui::SameLine(0, em(0.2F));
      text(entry.label, color::dim);
    }
    legend_height_ = ImGui::GetCursorPosY() - top;
  }

  void show_values(const Shown& shown_view, std::optional<Point> pixel) {
    if (!pixel) return text("Wheel zooms. Click: history. Right click: its draw.", color::dim);
    const auto [x, y] = *pixel;
    swatch(shown_view.colors.at(x, y));
    ImGui::SameLine();
    text(fmt::format("{}, {}  {}  z {}", x, y, inspect::describe(shown_view.colors.at(x, y)),
                     inspect::describe_depth(shown_view.depths.at(x, y), work.registers().now)));
  }

  static constexpr ImU32 outline_color = IM_COL32(255, 90, 210, 255);

  inspect::ViewOptions options_;
  bool whole_frame_ = false;
  Cached<Stamp, std::vector<inspect::Segment>> outline_;
  Cached<std::tuple<FrameStamp, CommandIndex, inspect::ViewOptions>, Shown> shown_;
  ScreenImage texture_;
  std::optional<Sampling> loaded_as_;

  float legend_height_ = 0;  ///< As it was last shown, since it may wrap.
  Box canvas_;
  ImVec2 centre_;  ///< The EFB position in the middle of the canvas.
  float zoom_ = 1;
  bool fitted_ = true;
  bool dragged_ = false;
};

}  // namespace

std::unique_ptr<Panel> framebuffer_panel(Workspace& work) {
  return std::make_unique<FramebufferPanel>(work);
}

}  // namespace vaquita::viewer
