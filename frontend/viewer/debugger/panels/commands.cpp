// Every command of the frame, those in display lists too.
#include "stream/text/describe.hpp"

#include "viewer/debugger/panel.hpp"
#include "viewer/debugger/parts.hpp"

namespace vaquita::viewer {
namespace {

class CommandsPanel final : public Panel {
 public:
  explicit CommandsPanel(Workspace& workspace) : Panel(workspace, "Commands") {}

  void show() override {
    const std::vector<inspect::CommandRecord>& commands = work.listing().commands;
    const std::vector<u32>& rows =
        search_.show(work, "Search: z_mode write=off...", commands.size(),
                     [&](u32 index) { return describe(commands[index].command); });
    if (!begin_list("commands", {{"#", 3.1F}, {"Command", 0}})) return;
    visible_rows(rows.size(), [&](std::size_t row) { show_row(rows[row], commands[rows[row]]); });
    search_.follow(work, static_cast<u32>(work.cursor()));
    ImGui::EndTable();
  }

 private:
  void show_row(CommandIndex index, const inspect::CommandRecord& record) {
    const std::string line = describe(record.command);
    if (list_row(std::to_string(index), index == work.cursor())) work.select(index);
    tooltip(record.list_address ? fmt::format("{}\nin a display list, at address {:#010x}", line,
                                              *record.list_address)
                                : fmt::format("{}\nat offset {}", line, record.offset));
    const bool breaks = std::ranges::any_of(
        work.session().breakpoints,
        [&](inspect::Breakpoint point) { return record.writes(point.bus, point.address); });
    ImGui::TableNextColumn();
    text((record.list_address ? "  " : "") + line, breaks ? color::bad
                                                   : record.command.as<command::Draw>()
                                                       ? color::accent
                                                   : work.inspector().copy_at(index) ? color::good
                                                                                     : color::text);
  }

  Search search_;
};

}  // namespace

std::unique_ptr<Panel> commands_panel(Workspace& work) {
  return std::make_unique<CommandsPanel>(work);
}

}  // namespace vaquita::viewer
