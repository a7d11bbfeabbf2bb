#include "viewer/debugger/save_dialog.hpp"

#include <utility>
#include <vaquita/stream/input.hpp>

namespace vaquita::viewer {

/// Returns whether the dialog is done with.
bool SaveDialog::show_contents() {
  text(work_.transport().source().frame_count() ? "The whole stream, as a .dff or a .gxs:"
                                                : "This frame alone, as a .dff or a .gxs:");
  if (std::exchange(refocus_, false)) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(em(32));
  const bool entered =
      text_field("##path", "file", path_,
                 ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);

  std::error_code error;
  const bool replaces = std::filesystem::exists(path_, error);
  const bool well_named = has_stream_extension(path_);
  text(!well_named ? "The name must end in .dff or .gxs."
       : replaces  ? "That file exists."
                   : "",
       color::changed);

  ImGui::BeginDisabled(!well_named);
  const bool pressed = ImGui::Button(replaces ? "Replace it" : "Save", {em(7), 0});
  ImGui::EndDisabled();
  ImGui::SameLine();
  if (ImGui::Button("Cancel", {em(7), 0}) ||
      SDL_GetKeyboardState(nullptr)[SDL_SCANCODE_ESCAPE] != 0)
    return true;

  // Enter alone never replaces a file.
  if (!pressed && !(entered && well_named && !replaces)) {
    refocus_ = entered;
    return false;
  }
  work_.defer([&work = work_, path = path_] {
    work.session().save(path);
    work.notices.saved(path);
  });
  return true;
}

void SaveDialog::show() {
  constexpr const char* title = "Save as";
  if (std::exchange(work_.wants_to_save, false)) {
    const bool is_text = work_.transport().source().name().ends_with(".gxs");
    path_ = work_.transport().fresh_path("-edited", is_text ? ".gxs" : ".dff").string();
    work_.settings.paused = true;
    refocus_ = true;
    ImGui::OpenPopup(title);
  }
  ImGui::SetNextWindowPos(work_.screen.size() * 0.5F, ImGuiCond_Always, {0.5F, 0.5F});
  if (!ImGui::BeginPopupModal(title, nullptr,
                              ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove))
    return;
  if (show_contents()) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
}

}  // namespace vaquita::viewer
