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

float pane_gap() { return em(0.3F); }

/// A pane's width or height in whole pixels. The user's choice, in ems, is kept from vanishing.
float pane_size(float& ems, float most) {
  ems = std::max(ems, 6.0F);
  return std::min(em(ems), static_cast<float>(static_cast<int>(most)));
}

}  // namespace

Debugger::Debugger(const Screen& screen, ViewerOptions& settings, Notices& notices)
    : work_(screen, settings, notices),
      toolbar_(make_pane({toolbar_panel})),
      scrub_bar_(make_pane({scrub_bar_panel})),
      left_(make_pane({draws_panel, controls_panel, commands_panel, breakpoints_panel})),
      centre_(make_pane({framebuffer_panel, space_panel})),
      bottom_(make_pane({timing_panel, hazards_panel, copies_panel, tmem_panel, edits_panel})),
      right_(make_pane({pixel_panel, vertex_panel, state_panel, tev_panel, matrices_panel,
                        lights_panel, textures_panel})),
      beside_picture_(left_.front().get()),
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

/// There are too many panels for one row of tabs, so their names wrap.
void Debugger::show_all_in_one_pane(Box box) {
  begin_fixed_window("All panels", box,
                     ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  if (!beside_picture_->applies()) beside_picture_ = left_.front().get();
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.9F), em(0.3F)});
  for (const Pane* pane : {&left_, &right_, &bottom_}) {
    for (const std::unique_ptr<Panel>& panel : *pane) {
      if (!panel->applies()) continue;
      const ImVec2 size = ImGui::CalcTextSize(panel->title());
      if (panel != left_.front()) same_line_if_room(size.x);
      const bool raise = work_.panel_to_raise == panel->title();
      if (raise) work_.panel_to_raise = {};
      if (ImGui::Selectable(panel->title(), panel.get() == beside_picture_, 0, size) || raise)
        beside_picture_ = panel.get();
    }
  }
  ImGui::PopStyleVar();
  ImGui::Separator();
  if (ImGui::BeginChild(beside_picture_->title())) beside_picture_->show();
  ImGui::EndChild();
  ImGui::End();
}

void Debugger::show_two_columns(Box box) {
  const float gap = pane_gap();
  const float top = box.corner.y;
  const float right = box.size.x - pane_size(right_width_, box.size.x * 0.45F);
  show_all_in_one_pane({{right, top}, {box.size.x - right, box.size.y}});
  show_pane(centre_, {box.corner, {right - gap, box.size.y}});
  right_width_ -= divider("right", {{right - gap, top}, {gap, box.size.y}}).x;
}

void Debugger::show_three_columns(Box box) {
  const float gap = pane_gap();
  const float top = box.corner.y;
  const float left = pane_size(left_width_, box.size.x * 0.4F);
  const float right = box.size.x - pane_size(right_width_, box.size.x * 0.5F);
  const float bottom = box.end().y - pane_size(bottom_height_, box.size.y * 0.7F);
  const float middle_width = right - left - 2 * gap;
  show_pane(left_, {box.corner, {left, box.size.y}});
  show_pane(right_, {{right, top}, {box.size.x - right, box.size.y}});
  show_pane(centre_, {{left + gap, top}, {middle_width, bottom - gap - top}});
  show_pane(bottom_, {{left + gap, bottom}, {middle_width, box.end().y - bottom}});
  left_width_ += divider("left", {{left, top}, {gap, box.size.y}}).x;
  right_width_ -= divider("right", {{right - gap, top}, {gap, box.size.y}}).x;
  bottom_height_ -= divider("bottom", {{left + gap, bottom - gap}, {middle_width, gap}}).y;
}

void Debugger::show() {
  const ImVec2 size = work_.screen.size();
  const float bar = ImGui::GetFrameHeight() + 2 * ImGui::GetStyle().WindowPadding.y;
  const float top = bar + pane_gap();
  const Box between_bars{{0, top}, {size.x, size.y - 2 * top}};
  // In a window smaller than this, three columns would leave the picture no more than a stamp.
  const bool roomy = size.x >= em(80) && size.y >= em(44);

  work_.vertex.reset();
  ImGui::GetBackgroundDrawList()->AddRectFilled({}, size, color::backdrop);
  show_pane(toolbar_, {{}, {size.x, bar}});
  roomy ? show_three_columns(between_bars) : show_two_columns(between_bars);
  show_pane(scrub_bar_, {{0, size.y - bar}, {size.x, bar}});
  save_dialog_.show();
}

}  // namespace vaquita::viewer
