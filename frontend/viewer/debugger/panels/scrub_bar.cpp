// Play, step, scrub, and go to a frame by its number.
#include <utility>

#include "viewer/debugger/panel.hpp"
#include "viewer/debugger/parts.hpp"

namespace vaquita::viewer {
namespace {

class ScrubBarPanel final : public Panel {
 public:
  explicit ScrubBarPanel(Workspace& workspace) : Panel(workspace, "Scrub bar") {}

  void show() override {
    Transport& transport = work.transport();
    if (ImGui::Button(work.settings.paused ? "Play###play" : "Pause###play", {em(4.5F), 0}))
      work.defer([&transport] { transport.toggle_pause(); });
    tooltip("Space or F5. Playing stops at breakpoints.");
    ImGui::SameLine();
    if (const auto way = step_arrows("Frame", "Left, Right"))
      work.defer([&transport, way] { transport.step(*way); });
    show_number();
    ImGui::SameLine();
    show_bar();
    if (transport.seeks_to()) work.defer([&transport] { transport.continue_seeking(); });
  }

 private:
  void show_number() {
    if (std::exchange(work.wants_frame_number, false)) ImGui::SetKeyboardFocusHere();
    auto number = static_cast<s64>(work.session().frame_number());
    ImGui::SetNextItemWidth(em(4.5F));
    if (ImGui::InputScalar("##number", ImGuiDataType_S64, &number, nullptr, nullptr, "%lld",
                           ImGuiInputTextFlags_EnterReturnsTrue))
      work.transport().seek(static_cast<std::size_t>(std::max<s64>(number, 0)));
    tooltip("Type a frame's number, and press Enter. G comes here.");
  }

  void show_bar() {
    // An animation has no end, so its bar spans ten seconds until it has run for longer.
    constexpr std::size_t least_endless_frames = 600;
    Transport& transport = work.transport();
    const inspect::Session& session = work.session();
    const std::size_t made = session.frames_made();
    const std::size_t count =
        transport.live() ? made
                         : session.frame_count().value_or(std::max(made, least_endless_frames));
    const u64 first = transport.live() ? session.earliest_frame() : 0;
    const u64 last = std::max<u64>(std::max(count, std::size_t{1}) - 1, session.frame_number());
    if (first == last) return caption("There is only this frame.");
    const std::optional<std::size_t> target = transport.seeks_to();
    const std::string words =
        target ? fmt::format("going to {}", *target) : fmt::format("{} to {}", first, last);
    u64 frame = std::min<u64>(target.value_or(session.frame_number()), last);
    ImGui::SetNextItemWidth(-FLT_MIN);
    // The grab of a short stream is wide, and the words must show on it.
    ImGui::PushStyleColor(ImGuiCol_SliderGrab, with_alpha(color::accent, 110));
    if (ImGui::SliderScalar("##bar", ImGuiDataType_U64, &frame, &first, &last, words.c_str(),
                            ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat))
      transport.seek(frame);
    ImGui::PopStyleColor();
  }
};

}  // namespace

std::unique_ptr<Panel> scrub_bar_panel(Workspace& work) {
  return std::make_unique<ScrubBarPanel>(work);
}

}  // namespace vaquita::viewer
