// A panel shows what vaquita::inspect has found, and holds nothing but how it is being looked at.
#pragma once

#include "viewer/debugger/workspace.hpp"

namespace vaquita::viewer {

class Panel {
 public:
  Panel(Workspace& workspace, const char* title) : work(workspace), title_(title) {}
  virtual ~Panel() = default;

  const char* title() const { return title_; }
  /// Whether the source has anything for it to show. If not, it gets no tab.
  virtual bool applies() { return true; }
  /// Fills the current ImGui window.
  virtual void show() = 0;

 protected:
  Workspace& work;

 private:
  const char* title_;
};

using PanelMaker = std::unique_ptr<Panel>(Workspace&);

// Each is in panels/, in the file of its name.
PanelMaker breakpoints_panel, commands_panel, controls_panel, copies_panel, draws_panel,
    edits_panel, framebuffer_panel, hazards_panel, lights_panel, matrices_panel, pixel_panel,
    scrub_bar_panel, space_panel, state_panel, tev_panel, textures_panel, timing_panel, tmem_panel,
    toolbar_panel, vertex_panel;

}  // namespace vaquita::viewer
