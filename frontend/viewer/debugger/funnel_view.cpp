#include "viewer/debugger/funnel_view.hpp"

#include <utility>

#include "base/format.hpp"

namespace vaquita::viewer {
namespace {

using inspect::FunnelRow;

/// A line with a bar behind it, as long as its share of the whole.
void show_funnel_row(const FunnelRow& row) {
  const bool is_total = row.kind == FunnelRow::Kind::total;
  const bool is_lost = row.kind == FunnelRow::Kind::lost;
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float share =
      static_cast<float>(row.count) / static_cast<float>(std::max<u64>(row.whole, 1));
  ImGui::GetWindowDrawList()->AddRectFilled(
      corner, corner + ImVec2{ImGui::GetContentRegionAvail().x * share, em(1)},
      with_alpha(is_lost ? color::bad : color::accent, is_total ? 60 : 40));
  const ImU32 ink = is_lost ? color::bad : is_total && row.count > 0 ? color::text : color::dim;
  text((is_total ? "" : "  ") + row.label, ink);
  ImGui::SameLine();
  right_aligned(with_commas(row.count), ink);
}

/// The largest draw at first, and from then on one after another.
u32 next_suspect(const inspect::Suspects& suspects, std::optional<u32> selected) {
  const auto place = std::ranges::find(suspects.draws, selected);
  if (place == suspects.draws.end()) return suspects.largest;
  return place + 1 != suspects.draws.end() ? place[1] : suspects.draws.front();
}

void show_draw_funnel(const inspect::DrawFunnel& draw) {
  show_warnings(draw);
  wrapped(draw.verdict, draw.left_nothing() ? color::bad : color::good);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, em(0.15F)});
  std::ranges::for_each(draw.rows(), show_funnel_row);
  ImGui::PopStyleVar();
}

}  // namespace

const inspect::DrawFunnel* funnel_of(Workspace& work, u64 draw) {
  const std::vector<inspect::DrawFunnel>& draws = work.funnel().draws;
  return draw < draws.size() ? &draws[draw] : nullptr;
}

ImU32 color_of(const inspect::DrawFunnel& draw) {
  if (draw.outcome == inspect::DrawOutcome::empty) return color::dim;
  if (draw.left_nothing() || std::ranges::any_of(draw.warnings, &inspect::DrawWarning::is_nan))
    return color::bad;
  return draw.warnings.empty() ? color::text : color::changed;
}

void show_warnings(const inspect::DrawFunnel& draw) {
  for (const inspect::DrawWarning& warning : draw.warnings)
    wrapped(warning.text, warning.is_nan() ? color::bad : color::changed);
}

void FunnelView::show(Workspace& work) {
  const std::optional<u32> number = work.draw();
  if (std::exchange(draw_, number) != number) shows_frame_ = !number;
  const inspect::DrawFunnel* draw = number && !shows_frame_ ? funnel_of(work, *number) : nullptr;

  ImGui::Separator();
  if (draw != nullptr) {
    shows_frame_ = ImGui::SmallButton("< Frame");
    tooltip("All the draws that are missing or look wrong.");
    ImGui::SameLine();
  }
  text(draw != nullptr ? fmt::format("Funnel of draw {}", *number) : "Why is it missing?",
       color::accent);
  ImGui::BeginChild(draw != nullptr ? "funnel" : "suspects");
  if (draw != nullptr) {
    show_draw_funnel(*draw);
  } else if (work.settings.paused) {
    show_suspects(work, work.funnel());
  } else {
    wrapped("Pause to see what becomes of each draw.", color::dim);
  }
  ImGui::EndChild();
}

void FunnelView::show_suspects(Workspace& work, const inspect::Funnel& funnel) {
  if (funnel.suspects.empty())
    return wrapped("Every draw leaves something. Select one to see its funnel.", color::dim);
  // Each draw could have a scissor box of its own, and so a reason of its own.
  constexpr std::size_t most_shown = 100;
  const std::size_t shown = std::min(funnel.suspects.size(), most_shown);
  for (const inspect::Suspects& suspects : std::span(funnel.suspects).first(shown)) {
    ImGui::PushID(&suspects);
    if (ImGui::SmallButton(suspects.list_draws().c_str())) {
      work.select(work.listing().draws[next_suspect(suspects, draw_)]);
      open_draw();
    }
    wrapped(suspects.text, suspects.is_warning ? color::changed : color::text);
    ImGui::PopID();
  }
  if (shown < funnel.suspects.size()) wrapped("'vaquita funnel' lists the rest.", color::dim);
}

}  // namespace vaquita::viewer
