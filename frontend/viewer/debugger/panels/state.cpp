// Every register, decoded and open to editing.
#include "stream/text/describe.hpp"

#include "viewer/debugger/panel.hpp"
#include "viewer/debugger/parts.hpp"

namespace vaquita::viewer {
namespace {

class StatePanel final : public Panel {
 public:
  explicit StatePanel(Workspace& workspace) : Panel(workspace, "State") {}

  void show() override {
    ImGui::SetNextItemWidth(-em(6));
    text_field("##search", "Search: z_mode, cull...", query_);
    ImGui::SameLine();
    ImGui::Checkbox("Changed", &changed_only_);
    tooltip("Only the registers that have changed since the previous draw.");
    choose_scope(work);

    std::vector<const Row*> rows;
    for (const Row& row :
         rows_.get(work.notices, work.stamp(), [&] { return describe_registers(); })) {
      if ((row.changed || !changed_only_) && matches(row.line, query_)) rows.push_back(&row);
    }
    ImGui::BeginChild("registers");
    for (std::optional<Bus> bus; const Row* row : rows) {
      constexpr std::array titles{"Command processor", "Transform unit",
                                  "Rasteriser, textures, TEV and pixel engine"};
      if (std::exchange(bus, row->info->slot.bus) != bus) heading(titles[static_cast<u32>(*bus)]);
      show_register(*row, rows.size() == 1);
    }
    ImGui::EndChild();
  }

 private:
  struct Row {
    const RegisterInfo* info = nullptr;
    u32 address = 0;
    std::string name;
    std::string line;  ///< The name, then the fields.
    bool changed = false;
  };

  std::vector<Row> describe_registers() {
    const RegisterState& state = work.registers();
    std::vector<Row> rows;
    for (const RegisterInfo& info : register_catalog()) {
      for (u32 index = 0; index < info.slot.count; ++index) {
        const Bus bus = info.slot.bus;
        const u32 address = info.slot.address(index);
        Row row{&info, address, register_name(bus, address), {}, state.changed(bus, address)};
        row.line = row.name;
        for (const FieldInfo& field : info.fields)
          row.line += fmt::format(" {}={}", field.name,
                                  describe_field(field, state.now.word(bus, address)));
        rows.push_back(std::move(row));
      }
    }
    std::ranges::stable_sort(rows, {}, [](const Row& row) { return row.info->slot.bus; });
    return rows;
  }

  void show_register(const Row& row, bool alone) {
    if (alone) ImGui::SetNextItemOpen(true);
    ImGui::PushStyleColor(ImGuiCol_Text, row.changed ? color::changed : color::text);
    const bool open = ImGui::TreeNodeEx(row.name.c_str(), ImGuiTreeNodeFlags_SpanAvailWidth);
    ImGui::PopStyleColor();
    if (!open) {
      tooltip(row.line);
      ImGui::SameLine(0, 0);
      return text(std::string_view(row.line).substr(row.name.size()), color::dim);
    }
    const Bus bus = row.info->slot.bus;
    for (const FieldInfo& field : row.info->fields) edit_field(work, bus, row.address, field);
    caption(fmt::format("{} {:#04x} = {:#010x}", name_of(bus), row.address,
                        work.registers().now.word(bus, row.address)));
    if (const auto writer = last_write(work.listing(), work.cursor(), bus, row.address)) {
      if (ImGui::Button(fmt::format("Set by command {}###writer", *writer).c_str())) {
        work.select(*writer);
        work.panel_to_raise = "Commands";
      }
    } else {
      text("from before this frame", color::dim);
    }
    ImGui::TreePop();
  }

  std::string query_;
  bool changed_only_ = false;
  Cached<Stamp, std::vector<Row>> rows_;
};

}  // namespace

std::unique_ptr<Panel> state_panel(Workspace& work) { return std::make_unique<StatePanel>(work); }

}  // namespace vaquita::viewer
