#pragma once

#include <imgui.h>

namespace vaquita::viewer {

inline constexpr float font_size = 14;

namespace color {
inline constexpr ImU32 backdrop = IM_COL32(13, 16, 21, 255);
inline constexpr ImU32 panel = IM_COL32(24, 29, 37, 255);
inline constexpr ImU32 control = IM_COL32(40, 48, 61, 255);
inline constexpr ImU32 hovered = IM_COL32(54, 66, 84, 255);
inline constexpr ImU32 selected = IM_COL32(28, 84, 106, 255);
inline constexpr ImU32 text = IM_COL32(222, 228, 236, 255);
inline constexpr ImU32 dim = IM_COL32(134, 146, 164, 255);
inline constexpr ImU32 accent = IM_COL32(84, 200, 232, 255);
inline constexpr ImU32 good = IM_COL32(126, 216, 150, 255);
inline constexpr ImU32 changed = IM_COL32(250, 200, 90, 255);
inline constexpr ImU32 bad = IM_COL32(250, 116, 106, 255);
}  // namespace color

void apply_theme(float scale);

}  // namespace vaquita::viewer
