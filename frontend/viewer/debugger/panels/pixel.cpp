// A pixel's history, and one of its fragments in full.
#include "viewer/debugger/funnel_view.hpp"
#include "viewer/debugger/panel.hpp"
#include "viewer/debugger/parts.hpp"

namespace vaquita::viewer {
namespace {

class PixelPanel final : public Panel {
 public:
  explicit PixelPanel(Workspace& workspace) : Panel(workspace, "Pixel") {}

  void show() override {
    if (!work.pixel)
      return wrapped("Click a pixel in the framebuffer to see every fragment that touched it.",
                     color::dim);
    const Key key{work.frame_stamp(), *work.pixel};
    const Trace& trace = trace_.get(work.notices, key, [&] { return trace_pixel(); });
    show_result(trace.history);

    const float rows = static_cast<float>(std::min<std::size_t>(trace.events.size(), 7) + 1);
    if (begin_list("events", {{"Draw", 2.6F}, {"", 1}, {"Fate", 0}},
                   rows * (em(1) + 2 * ImGui::GetStyle().CellPadding.y) + 1)) {
      visible_rows(trace.events.size(), [&](std::size_t row) { show_event(trace, row); });
      if (ImGui::GetScrollMaxY() > 0 && std::exchange(scroll_to_opened_, false))
        reveal_row(opened_);
      ImGui::EndTable();
    }
    if (opened_ >= trace.events.size()) return;
    const inspect::PixelEvent& event = trace.events[opened_];
    if (event.fragment) show_fragment(key, trace.history.fragments[*event.fragment]);
    if (event.missed) show_missed(trace.history.missed[*event.missed]);
  }

 private:
  using Key = std::pair<FrameStamp, Point>;

  struct Trace {
    inspect::PixelHistory history;
    std::vector<inspect::PixelEvent> events;
  };

  Trace trace_pixel() {
    inspect::PixelHistory history = pixel_history(work.inspector(), *work.pixel);
    std::vector<inspect::PixelEvent> events = history.events();
    // It opens the fragment that can be seen or, if there is none, the last thing that happened.
    opened_ = events.size() - 1;
    for (std::size_t row = 0; row < events.size(); ++row) {
      const std::optional<std::size_t> fragment = events[row].fragment;
      if (fragment && history.fragments[*fragment].trace.fate == FragmentFate::written)
        opened_ = row;
    }
    scroll_to_opened_ = true;
    return {std::move(history), std::move(events)};
  }

  void show_result(const inspect::PixelHistory& history) {
    std::array place{work.pixel->x, work.pixel->y};
    ImGui::SetNextItemWidth(em(6.5F));
    if (ImGui::DragInt2("##pixel", place.data(), 0.2F))
      work.pixel = {std::clamp(place[0], 0, efb_width - 1),
                    std::clamp(place[1], 0, efb_height - 1)};
    ImGui::SameLine();
    text(
        fmt::format("{} z {:#08x}", inspect::describe(history.result.color), history.result.depth));
    tooltip("The pixel just before the display copy.");
  }

  void show_event(const Trace& trace, std::size_t row) {
    const inspect::PixelEvent& event = trace.events[row];
    std::string draw;
    ImU32 ink = color::dim;
    if (event.fragment) {
      const FragmentTrace& fragment = trace.history.fragments[*event.fragment].trace;
      draw = std::to_string(fragment.draw);
      ink = fragment.fate == FragmentFate::written ? color::good : color::bad;
    } else if (event.missed) {
      draw = std::to_string(trace.history.missed[*event.missed].draw);
      ink = color::changed;
    }
    if (list_row(draw + "##row", row == opened_ && !draw.empty()) && !draw.empty()) opened_ = row;
    tooltip(event.text);
    ImGui::TableNextColumn();
    if (!event.missed) swatch(event.color);
    ImGui::TableNextColumn();
    text(event.text, ink);
  }

  /// Names a triangle, and says what is wrong with its draw, if anything is.
  void show_origin(CommandIndex command, u64 draw, u32 triangle) {
    caption(fmt::format("Draw {}, triangle {}", draw, triangle), color::accent);
    if (ImGui::Button("Select the draw")) work.select(command);
    const inspect::DrawFunnel* funnel = funnel_of(work, draw);
    if (funnel == nullptr) return;
    show_warnings(*funnel);
    if (funnel->left_nothing()) wrapped("The draw is missing: " + funnel->verdict, color::bad);
  }

  void show_missed(const inspect::MissedTriangle& missed) {
    show_origin(missed.command, missed.draw, missed.triangle);
    wrapped("This triangle would cover the pixel, but is " + missed.verdict + ".");
  }

  void show_fragment(const Key& key, const inspect::Fragment& fragment) {
    show_origin(fragment.command, fragment.trace.draw, fragment.trace.triangle);
    ImGui::BeginChild("fragment");
    show_steps(steps_.get(work.notices, {key, opened_}, [&] {
      return inspect::explain(fragment.trace, work.inspector().registers_after(fragment.command));
    }));
    ImGui::EndChild();
  }

  Cached<Key, Trace> trace_;
  Cached<std::pair<Key, std::size_t>, std::vector<inspect::Explanation>> steps_;
  std::size_t opened_ = 0;  ///< Among the events.
  bool scroll_to_opened_ = false;
};

}  // namespace

std::unique_ptr<Panel> pixel_panel(Workspace& work) { return std::make_unique<PixelPanel>(work); }

}  // namespace vaquita::viewer
