// The TEV's stages as equations, the fog that follows them, and its colour registers.
#include "stream/text/describe.hpp"

#include "viewer/debugger/panel.hpp"
#include "viewer/debugger/parts.hpp"

namespace vaquita::viewer {
namespace {

class TevPanel final : public Panel {
 public:
  explicit TevPanel(Workspace& workspace) : Panel(workspace, "TEV") {}

  void show() override {
    choose_scope(work);
    for (u32 stage = 0; stage <= work.registers().now.get<bp::GenMode>().last_stage; ++stage)
      show_stage(stage);
    show_fog();
    heading("Registers");
    for (u32 index = 0; index < 4; ++index)
      show_color(name_of(static_cast<TevRegister>(index)), index, false);
    heading("Constants");
    for (u32 index = 0; index < 4; ++index) show_color(fmt::format("k{}", index), index, true);
  }

 private:
  void show_stage(u32 stage) {
    const RegisterState& state = work.registers();
    const TevStageSetup setup = state.now.tev_stage(stage);
    ImGui::PushID(static_cast<int>(stage));
    ImGui::Separator();
    text(fmt::format("Stage {}", stage), color::accent);
    ImGui::SameLine(ImGui::GetContentRegionAvail().x - em(4.6F));
    ImGui::BeginDisabled(!work.draw());
    if (ImGui::SmallButton("Disable")) work.disable_stage(stage);
    ImGui::EndDisabled();
    show_combiner<bp::TevColor>(stage);
    show_combiner<bp::TevAlpha>(stage);
    const std::string texture =
        setup.textured ? fmt::format("map {} at coord {}", setup.map, setup.coord) : "none";
    wrapped(fmt::format("tex: {}; ras: {}; konst: {}, {}", texture, name_of(setup.raster),
                        name_of(setup.konst_color), name_of(setup.konst_alpha)),
            color::dim);
    ImGui::PopID();
  }

  void show_fog() {
    const auto mode = work.registers().now.get<bp::FogMode>();
    const auto show_raw = [&](Slot slot, std::string_view name = {}) {
      for (const FieldInfo& field : find_register(slot.bus, slot.base)->info->fields)
        edit_field(work, slot.bus, slot.base, field, name);
    };
    if (mode.curve == FogCurve::off) return heading("No fog");
    const bool perspective = mode.projection == ProjectionKind::perspective;
    heading(perspective ? "Fog: a / (b - z) - c" : "Fog: a z - c");
    edit_quantities(work, {inspect::Quantity::fog_start, inspect::Quantity::fog_end});
    show_raw(bp::FogA::slot, "a");
    if (perspective) {
      show_raw(bp::FogBMagnitude::slot, "b magnitude");
      show_raw(bp::FogBShift::slot, "b shift");
    }
    show_raw(bp::FogMode::slot);
  }

  template <class Combiner>
  void show_combiner(u32 stage) {
    const u32 address = Combiner::slot.address(stage);
    const bool open = ImGui::TreeNodeEx(Combiner::slot.name.data(), 0, "%s", "");
    ImGui::SameLine(0, em(0.6F));
    wrapped(equation(work.registers().now.get<Combiner>(stage)),
            work.registers().changed(Bus::bp, address) ? color::changed : color::text);
    if (!open) return;
    for (const FieldInfo& field : find_register(Bus::bp, address)->info->fields)
      edit_field(work, Bus::bp, address, field);
    ImGui::TreePop();
  }

  void show_color(std::string_view name, u32 index, bool konst) {
    const auto value_in = [&](const Registers& registers) {
      return konst ? registers.tev_konst(index)
                   : registers.tev_color(static_cast<TevRegister>(index));
    };
    const TevValue value = value_in(work.registers().now);
    caption(name,
            value != value_in(work.registers().at_previous_draw) ? color::changed : color::dim);
    ImGui::SameLine(em(3));
    swatch(inspect::clamped(value));
    ImGui::SameLine();
    std::array<int, 4> parts{value[0], value[1], value[2], value[3]};
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (!ImGui::DragInt4(fmt::format("##{}", name).c_str(), parts.data(), 1, -1024, 1023, "%d",
                         ImGuiSliderFlags_AlwaysClamp))
      return;
    const auto [r, g, b, a] = parts;
    const auto in_words = [](const auto& rgba) {
      return fmt::format("({}, {}, {}, {})", rgba[0], rgba[1], rgba[2], rgba[3]);
    };
    work.write(
        std::vector<inspect::RegisterWrite>{
            {Bus::bp, bp::TevRedAlpha::slot.address(index), pack(bp::TevRedAlpha{r, a, konst})},
            {Bus::bp, bp::TevBlueGreen::slot.address(index), pack(bp::TevBlueGreen{b, g, konst})}},
        {std::string(name), in_words(value), in_words(parts)});
  }
};

}  // namespace

std::unique_ptr<Panel> tev_panel(Workspace& work) { return std::make_unique<TevPanel>(work); }

}  // namespace vaquita::viewer
