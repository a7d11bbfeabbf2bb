// The two colour channels and the eight lights.
#include "viewer/debugger/panel.hpp"
#include "viewer/debugger/parts.hpp"

namespace vaquita::viewer {
namespace {

class LightsPanel final : public Panel {
 public:
  explicit LightsPanel(Workspace& workspace) : Panel(workspace, "Lights") {}

  void show() override {
    const Registers& registers = work.registers().now;
    choose_scope(work);
    u32 lit = 0;
    for (u32 channel = 0; channel < std::min(registers.get<xf::ChannelCount>().count, 2U);
         ++channel) {
      heading(fmt::format("Channel {}", channel));
      lit |= show_control("RGB", registers.get<xf::ChannelControl>(channel));
      lit |= show_control("alpha", registers.get<xf::ChannelControl>(channel + 2));
      show_color("material", xf::MaterialColor::slot.address(channel),
                 fmt::format("material {}", channel));
      show_color("ambient", xf::AmbientColor::slot.address(channel),
                 fmt::format("ambient {}", channel));
    }
    for (u32 light = 0; light < 8; ++light) {
      if ((lit >> light & 1) == 0) continue;
      heading(fmt::format("Light {}", light));
      show_light(light);
    }
    ImGui::Spacing();
    for (u32 light = 0; light < 8; ++light) {
      if ((lit >> light & 1) != 0 ||
          !ImGui::TreeNode(fmt::format("Light {}, not in use", light).c_str()))
        continue;
      show_light(light);
      ImGui::TreePop();
    }
  }

 private:
  static void label(std::string_view words, ImU32 ink = color::dim) {
    caption(fmt::format("{:<9}", words), ink);
  }

  /// Returns the lights that it uses.
  static u32 show_control(const char* part, xf::ChannelControl control) {
    const auto from = [](ColorSource source) {
      return source == ColorSource::reg ? "register" : "vertex";
    };
    std::string rule =
        fmt::format("{} material, {}", from(control.material), control.lighting ? "" : "unlit");
    if (control.lighting) {
      rule += fmt::format("{} ambient, diffuse {}, attenuation {}", from(control.ambient),
                          name_of(control.diffuse),
                          control.attenuate ? name_of(control.attenuation) : "none");
    }
    label(part);
    wrapped(rule);
    return control.lighting ? control.lights() : 0;
  }

  /// Materials, ambients and lights all hold their colours alike.
  void show_color(const char* name, u32 address, const std::string& edit_label) {
    const auto stored = unpack<xf::MaterialColor>(work.registers().now.xf[address]);
    ImVec4 parts = ImColor(stored.r, stored.g, stored.b, stored.a);
    label(name, work.registers().changed(Bus::xf, address) ? color::changed : color::dim);
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (!ImGui::ColorEdit4(("##" + edit_label).c_str(), &parts.x, ImGuiColorEditFlags_NoOptions))
      return;
    const auto [r, g, b, a] = std::bit_cast<Rgba8>(ImGui::ColorConvertFloat4ToU32(parts));
    work.write(
        std::vector{inspect::RegisterWrite{Bus::xf, address, pack(xf::MaterialColor{r, g, b, a})}},
        {edit_label, inspect::describe(Rgba8{stored.r, stored.g, stored.b, stored.a}),
         inspect::describe(Rgba8{r, g, b, a})});
  }

  void show_light(u32 light) {
    using Words = xf::LightWords;
    const u32 base = xf::lights + light * Words::size;
    using enum inspect::Quantity;
    edit_quantities(work, {light_yaw, light_pitch, spot_cutoff}, light);
    show_color("colour", base + Words::color, fmt::format("the colour of light {}", light));
    const auto show_vector = [&](const char* name, u32 word) {
      label(name);
      edit_floats(work, base + word, 1, 3);
    };
    show_vector("position", Words::position);
    show_vector("direction", Words::direction);
    show_vector("angle", Words::angle_attenuation);
    show_vector("distance", Words::distance_attenuation);
  }
};

}  // namespace

std::unique_ptr<Panel> lights_panel(Workspace& work) { return std::make_unique<LightsPanel>(work); }

}  // namespace vaquita::viewer
