#include "viewer/window/theme.hpp"

#include <initializer_list>

namespace vaquita::viewer {

void apply_theme(float scale) {
  ImGuiStyle& style = ImGui::GetStyle();
  style = ImGuiStyle();
  style.WindowPadding = {8, 6};
  style.FramePadding = {6, 3};
  style.ItemSpacing = {6, 4};
  style.ItemInnerSpacing = {4, 4};
  style.CellPadding = {4, 2};
  style.IndentSpacing = 14;
  style.ScrollbarSize = 10;
  style.WindowBorderSize = style.ChildBorderSize = 0;
  style.FrameRounding = style.GrabRounding = style.TabRounding = 3;
  style.WindowRounding = style.PopupRounding = 4;
  style.AntiAliasedLinesUseTex = false;  // SDL's software renderer does not filter triangles.
  style.ScaleAllSizes(scale);

  const auto paint = [&](ImU32 value, std::initializer_list<ImGuiCol> parts) {
    for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(value);
  };
  paint(color::text, {ImGuiCol_Text});
  paint(color::dim, {ImGuiCol_TextDisabled, ImGuiCol_ScrollbarGrabActive});
  paint(color::panel, {ImGuiCol_WindowBg, ImGuiCol_PopupBg, ImGuiCol_TableHeaderBg, ImGuiCol_Tab});
  paint(color::control,
        {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Separator, ImGuiCol_TableBorderLight,
         ImGuiCol_TableBorderStrong, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive});
  paint(color::hovered, {ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered,
                         ImGuiCol_TabHovered, ImGuiCol_Border, ImGuiCol_ScrollbarGrab,
                         ImGuiCol_ScrollbarGrabHovered});
  paint(color::selected, {ImGuiCol_FrameBgActive, ImGuiCol_ButtonActive, ImGuiCol_Header,
                          ImGuiCol_HeaderActive, ImGuiCol_TabActive, ImGuiCol_TextSelectedBg});
  paint(color::accent, {ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive});
  paint(0, {ImGuiCol_ChildBg, ImGuiCol_ScrollbarBg});
  paint(IM_COL32(255, 255, 255, 6), {ImGuiCol_TableRowBgAlt});
  paint(IM_COL32(0, 0, 0, 120), {ImGuiCol_ModalWindowDimBg});
}

}  // namespace vaquita::viewer
