// Which register writes stop playback.
#include "stream/text/describe.hpp"

#include "viewer/debugger/panel.hpp"
#include "viewer/debugger/parts.hpp"

namespace vaquita::viewer {
namespace {

class BreakpointsPanel final : public Panel {
 public:
  explicit BreakpointsPanel(Workspace& workspace) : Panel(workspace, "Breakpoints") {
    for (const RegisterInfo& info : register_catalog()) {
      for (u32 index = 0; index < info.slot.count; ++index)
        add(info.slot.bus, info.slot.address(index));
    }
    for (u32 light = 0; light < 8; ++light)
      add(Bus::xf, xf::lights + light * xf::LightWords::size + xf::LightWords::position);
    for (u32 row = 0; row < 64; ++row) add(Bus::xf, xf::matrices + 4 * row);
  }

  void show() override {
    ImGui::SetNextItemWidth(-FLT_MIN);
    text_field("##search", "Search: blend...", query_);
    wrapped("Play stops at the next write to a ticked register.", color::dim);
    std::set<inspect::Breakpoint>& set = work.session().breakpoints;
    ImGui::BeginDisabled(set.empty());
    if (ImGui::Button(fmt::format("Clear {}###clear", set.size()).c_str())) set.clear();
    ImGui::EndDisabled();
    ImGui::BeginChild("registers");
    for (const auto& [name, point] : registers_) {
      bool on = set.contains(point);
      if (!matches(name, query_) || !ImGui::Checkbox(name.c_str(), &on)) continue;
      if (set.erase(point) == 0) set.insert(point);
    }
    ImGui::EndChild();
  }

 private:
  void add(Bus bus, u32 address) {
    registers_.emplace_back(register_name(bus, address), inspect::Breakpoint{bus, address});
  }

  std::vector<std::pair<std::string, inspect::Breakpoint>> registers_;
  std::string query_;
};

}  // namespace

std::unique_ptr<Panel> breakpoints_panel(Workspace& work) {
  return std::make_unique<BreakpointsPanel>(work);
}

}  // namespace vaquita::viewer
