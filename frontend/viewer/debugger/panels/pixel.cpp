// A pixel's history, and one of its fragments in full.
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
      visible_rows(trace.events.size(),
                   [&](std::size_t row) { show_event(trace.history, trace.events[row]); });
      if (ImGui::GetScrollMaxY() > 0 && std::exchange(scroll_to_end_, false))
        reveal_row(trace.events.size());
      ImGui::EndTable();
    }
    if (opened_ < trace.history.fragments.size())
      show_fragment(key, trace.history.fragments[opened_]);
  }

 private:
  using Key = std::pair<FrameStamp, Point>;

  struct Trace {
    inspect::PixelHistory history;
    std::vector<inspect::PixelEvent> events;
  };

  Trace trace_pixel() {
    inspect::PixelHistory history = pixel_history(work.inspector(), *work.pixel);
    const inspect::Fragment* writer = history.last_written();
    opened_ = writer != nullptr ? writer - history.fragments.data() : history.fragments.size() - 1;
    scroll_to_end_ = true;
    std::vector<inspect::PixelEvent> events = history.events();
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

  void show_event(const inspect::PixelHistory& history, const inspect::PixelEvent& event) {
    const inspect::Fragment* fragment =
        event.fragment ? &history.fragments[*event.fragment] : nullptr;
    const std::string draw = fragment != nullptr ? std::to_string(fragment->trace.draw) : "";
    if (list_row(draw + "##row", event.fragment == opened_) && event.fragment)
      opened_ = *event.fragment;
    tooltip(event.text);
    ImGui::TableNextColumn();
    swatch(event.color);
    ImGui::TableNextColumn();
    text(event.text, fragment == nullptr                             ? color::dim
                     : fragment->trace.fate == FragmentFate::written ? color::good
                                                                     : color::bad);
  }

  void show_fragment(const Key& key, const inspect::Fragment& fragment) {
    caption(fmt::format("Draw {}, triangle {}", fragment.trace.draw, fragment.trace.triangle),
            color::accent);
    if (ImGui::Button("Select the draw")) work.select(fragment.command);
    ImGui::BeginChild("fragment");
    show_steps(steps_.get(work.notices, {key, opened_}, [&] {
      return inspect::explain(fragment.trace, work.inspector().registers_after(fragment.command));
    }));
    ImGui::EndChild();
  }

  Cached<Key, Trace> trace_;
  Cached<std::pair<Key, std::size_t>, std::vector<inspect::Explanation>> steps_;
  std::size_t opened_ = 0;
  bool scroll_to_end_ = false;
};

}  // namespace

std::unique_ptr<Panel> pixel_panel(Workspace& work) { return std::make_unique<PixelPanel>(work); }

}  // namespace vaquita::viewer
