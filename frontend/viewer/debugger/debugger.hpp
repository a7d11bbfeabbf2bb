// The debugger's layout: panels in tabs, round the framebuffer.
#pragma once

#include "viewer/debugger/panel.hpp"
#include "viewer/debugger/save_dialog.hpp"

namespace vaquita::viewer {

class Debugger {
 public:
  Debugger(const Screen& screen, ViewerOptions& settings, Notices& notices);

  Workspace& workspace() { return work_; }
  void show();
  /// One of those on the right, counted from 0.
  void raise_panel(std::size_t number);

 private:
  using Pane = std::vector<std::unique_ptr<Panel>>;

  Pane make_pane(std::initializer_list<PanelMaker*> makers);
  void show_pane(const Pane& pane, Box box);
  void show_three_columns(Box box);
  void show_two_columns(Box box);
  void show_all_in_one_pane(Box box);

  Workspace work_;
  Pane toolbar_;
  Pane scrub_bar_;
  Pane left_;
  Pane centre_;
  Pane bottom_;
  Pane right_;
  Panel* beside_picture_ = nullptr;  ///< The one that a small window shows.
  SaveDialog save_dialog_;
  float left_width_ = 21;  ///< In ems, as are the next two.
  float right_width_ = 30;
  float bottom_height_ = 15.5F;
};

}  // namespace vaquita::viewer
