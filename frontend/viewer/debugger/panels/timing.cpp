// When each unit was busy. The top track shows the draws, in the colours of their bottlenecks.
#include <cmath>
#include <tuple>

#include "viewer/debugger/panel.hpp"
#include "viewer/debugger/parts.hpp"

namespace vaquita::viewer {
namespace {

class TimingPanel final : public Panel {
 public:
  explicit TimingPanel(Workspace& workspace) : Panel(workspace, "Timing") {}

  void show() override {
    const FrameTiming& timing = work.report().timing;
    if (timing.cycles == 0)
      return text("This frame displays nothing, so it has no time of its own.", color::dim);
    text(fmt::format("{:.2f} ms, {} cycles; bound by {}{}", timing.milliseconds(),
                     with_commas(timing.cycles), spaced(name_of(timing.bottleneck())),
                     timing.mostly_guessed() ? " (mostly guessed)" : ""));

    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const float track = std::max(em(0.8F), std::floor(room.y / tracks));
    const float label_size = std::min(em(1), track + 1);
    const float margin = std::floor(label_size * 10.5F);
    plot_ = {corner + ImVec2{margin, 0}, {std::max(1.0F, room.x - margin), track * tracks}};
    ImGui::SetCursorScreenPos(plot_.corner);
    ImGui::InvisibleButton("timeline", plot_.size);
    follow_mouse(timing);

    ImDrawList& list = *ImGui::GetWindowDrawList();
    const int columns = static_cast<int>(plot_.size.x);
    chart_
        .get(work.notices, {work.frame_stamp(), from_, span_, columns},
             [&] { return ScreenImage(work.screen, chart(timing, columns)); })
        .draw(list, plot_.corner, plot_.end());
    for (int row = 0; row < tracks; ++row) {
      const float y = corner.y + track * static_cast<float>(row);
      list.AddRectFilled({plot_.corner.x, y + track - 1}, {plot_.end().x, y + track}, color::panel);
      const auto [label, ink] = label_of(timing, row);
      list.AddText(nullptr, label_size, {corner.x, y - 1}, ink, label.c_str());
    }
    mark_selection(timing, list);
  }

 private:
  static constexpr int tracks = PerUnit<int>::size + 1;

  static std::pair<std::string, ImU32> label_of(const FrameTiming& timing, int row) {
    if (row == 0) return {"draws", color::text};
    const auto unit = static_cast<Unit>(row - 1);
    return {fmt::format("{:<14}{:4}%", spaced(name_of(unit)),
                        100 * timing.units[unit].busy / timing.cycles),
            color_of(unit)};
  }

  /// From 0 at the left of the plot to 1 at its right.
  double share_at(const FrameTiming& timing, u64 cycle) const {
    const double since_start = static_cast<double>(cycle) - static_cast<double>(timing.start);
    return (since_start / static_cast<double>(timing.cycles) - from_) / span_;
  }

  /// One pixel for each column and track, so that its cost does not grow with the draws.
  Image chart(const FrameTiming& timing, int columns) const {
    Grid<double> load(columns, tracks);
    Grid<ImU32> inks(columns, tracks);
    const auto add = [&](int row, UnitSpan span, ImU32 ink) {
      const double left = share_at(timing, span.start) * columns;
      const double right = share_at(timing, span.end) * columns;
      if (span.end <= span.start || right <= 0 || left >= columns) return;
      const double density =
          static_cast<double>(span.busy) / static_cast<double>(span.end - span.start);
      for (int x = static_cast<int>(std::max(left, 0.0)); x < columns && x < right; ++x) {
        load.at(x, row) += density * (std::min(right, x + 1.0) - std::max(left, x + 0.0));
        inks.at(x, row) = ink;
      }
    };
    bool dimmed = false;
    const auto add_charge = [&](const Charge& charge) {
      add(0,
          {charge.start, charge.start + charge.cycles, dimmed ? charge.cycles / 2 : charge.cycles},
          color_of(charge.bottleneck()));
      dimmed = !dimmed;
      for (const Unit unit : PerUnit<int>::keys)
        add(static_cast<int>(unit) + 1, charge.units[unit], color_of(unit));
    };
    std::ranges::for_each(timing.draws, add_charge);
    std::ranges::for_each(timing.copies, add_charge);

    Image image(columns, tracks);
    for (std::size_t pixel = 0; pixel < image.pixels.size(); ++pixel) {
      const auto opacity = static_cast<u32>(255 * std::min(load.pixels[pixel], 1.0));
      image.pixels[pixel] = std::bit_cast<Rgba8>(with_alpha(inks.pixels[pixel], opacity));
    }
    return image;
  }

  void follow_mouse(const FrameTiming& timing) {
    const ImGuiIO& io = ImGui::GetIO();
    if (ImGui::IsItemActive()) from_ -= span_ * io.MouseDelta.x / plot_.size.x;
    if (ImGui::IsItemHovered()) {
      const double mouse = (io.MousePos.x - plot_.corner.x) / plot_.size.x;
      const double anchor = from_ + mouse * span_;
      span_ = std::clamp(span_ * std::pow(0.7, io.MouseWheel), 1e-5, 1.0);
      if (io.MouseWheel != 0) from_ = anchor - mouse * span_;
      point_at(timing, timing.start + static_cast<u64>(std::max(anchor, 0.0) *
                                                       static_cast<double>(timing.cycles)));
    }
    from_ = std::clamp(from_, 0.0, 1 - span_);
  }

  void point_at(const FrameTiming& timing, u64 cycle) {
    const auto under = std::ranges::upper_bound(
        timing.draws, cycle, {}, [](const Charge& draw) { return draw.start + draw.cycles; });
    if (under == timing.draws.end() || under->start > cycle) return;
    const u64 draw = under->draw;
    if (draw >= work.listing().draws.size()) return;
    tooltip(summary_of_draw(work, static_cast<u32>(draw)));
    if (ImGui::IsItemDeactivated() && ImGui::GetMouseDragDelta().x == 0)
      work.select(work.listing().draws[draw]);
  }

  void mark_selection(const FrameTiming& timing, ImDrawList& list) {
    if (!work.draw()) return;
    const DrawTiming* draw = work.report().timing_of(work.report().draws[*work.draw()]);
    if (!draw) return;
    const auto x_of = [&](u64 cycle) {
      return plot_.corner.x +
             plot_.size.x * static_cast<float>(std::clamp(share_at(timing, cycle), 0.0, 1.0));
    };
    list.AddRect({x_of(draw->start) - 1, plot_.corner.y},
                 {x_of(draw->start + draw->cycles) + 1, plot_.end().y}, IM_COL32_WHITE);
  }

  Box plot_;
  double from_ = 0;  ///< The part of the frame in view, as shares of it.
  double span_ = 1;
  Cached<std::tuple<FrameStamp, double, double, int>, ScreenImage> chart_;
};

}  // namespace

std::unique_ptr<Panel> timing_panel(Workspace& work) { return std::make_unique<TimingPanel>(work); }

}  // namespace vaquita::viewer
