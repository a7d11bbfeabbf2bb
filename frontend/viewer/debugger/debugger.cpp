#include "viewer/debugger/debugger.hpp"

namespace vaquita::viewer {
namespace {

/// The gap between two panes. Returns how far the user has just dragged it, in ems.
ImVec2 divider(const char* id, Box box) {
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
  begin_fixed_window(id, box, ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoScrollbar);
  ImGui::PopStyleVar();
  ImGui::InvisibleButton(id, {std::max(box.size.x, 1.0F), std::max(box.size.y, 1.0F)});
  const bool held = ImGui::IsItemActive();
  if (held || ImGui::IsItemHovered())
    ImGui::GetWindowDrawList()->AddRectFilled(box.corner, box.end(), color::accent);
  ImGui::End();
  return held ? ImGui::GetIO().MouseDelta * (1 / em(1)) : ImVec2{};
}

}  // namespace

Debugger::Debugger(const Screen& screen, ViewerOptions& settings, Notices& notices)
    : work_(screen, settings, notices),
      toolbar_(make_pane({toolbar_panel})),
      left_(make_pane({draws_panel, controls_panel, commands_panel, breakpoints_panel})),
      centre_(make_pane({framebuffer_panel, space_panel})),
      bottom_(make_pane({timing_panel, hazards_panel, copies_panel, tmem_panel, edits_panel})),
      right_(make_pane({pixel_panel, vertex_panel, state_panel, tev_panel, matrices_panel,
                        lights_panel, textures_panel})),
      save_dialog_(work_) {}

Debugger::Pane Debugger::make_pane(std::initializer_list<PanelMaker*> makers) {
  Pane pane;
  for (PanelMaker* make : makers) pane.push_back(make(work_));
  return pane;
}

void Debugger::raise_panel(std::size_t number) {
  if (number < right_.size()) work_.panel_to_raise = right_[number]->title();
}

void Debugger::show_pane(const Pane& pane, Box box) {
  begin_fixed_window(pane.front()->title(), box,
                     ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  if (pane.size() == 1) {
    pane.front()->show();
  } else if (ImGui::BeginTabBar("tabs")) {
    for (const std::unique_ptr<Panel>& panel : pane) {
      if (!panel->applies()) continue;
      const bool raise = work_.panel_to_raise == panel->title();
      if (raise) work_.panel_to_raise = {};
      if (!ImGui::BeginTabItem(panel->title(), nullptr, raise ? ImGuiTabItemFlags_SetSelected : 0))
        continue;
      if (ImGui::BeginChild("panel")) panel->show();
      ImGui::EndChild();
      ImGui::EndTabItem();
    }
    ImGui::EndTabBar();
  }
  ImGui::End();
}

void Debugger::show() {
  const ImVec2 size = work_.screen.size();
  const auto sized = [](float& ems, float most) {
    ems = std::max(ems, 6.0F);
    return std::min(em(ems), static_cast<float>(static_cast<int>(most)));
  };
  const float gap = em(0.3F);
  const float bar = ImGui::GetFrameHeight() + 2 * ImGui::GetStyle().WindowPadding.y;
  const float top = bar + gap;
  const float left = sized(left_width_, size.x * 0.4F);
  const float right = size.x - sized(right_width_, size.x * 0.5F);
  const float bottom = size.y - sized(bottom_height_, size.y * 0.7F);
  const float middle_width = right - left - 2 * gap;

  work_.vertex.reset();
  ImGui::GetBackgroundDrawList()->AddRectFilled({}, size, color::backdrop);
  show_pane(toolbar_, {{}, {size.x, bar}});
  show_pane(left_, {{0, top}, {left, size.y - top}});
  show_pane(right_, {{right, top}, {size.x - right, size.y - top}});
  show_pane(centre_, {{left + gap, top}, {middle_width, bottom - gap - top}});
  show_pane(bottom_, {{left + gap, bottom}, {middle_width, size.y - bottom}});
  left_width_ += divider("left", {{left, top}, {gap, size.y - top}}).x;
  right_width_ -= divider("right", {{right - gap, top}, {gap, size.y - top}}).x;
  bottom_height_ -= divider("bottom", {{left + gap, bottom - gap}, {middle_width, gap}}).y;
  save_dialog_.show();
}

}  // namespace vaquita::viewer
