// Small things that ImGui lacks. None of them reads its text as a format.
#pragma once

#include <fmt/format.h>
#include <imgui.h>

#include <optional>
#include <string>
#include <vaquita/base/types.hpp>

#include "base/names.hpp"
#include "viewer/window/screen.hpp"
#include "viewer/window/theme.hpp"

// In ImVec2's namespace, so that they are always found.
inline ImVec2 operator+(ImVec2 a, ImVec2 b) { return {a.x + b.x, a.y + b.y}; }
inline ImVec2 operator-(ImVec2 a, ImVec2 b) { return {a.x - b.x, a.y - b.y}; }
inline ImVec2 operator*(ImVec2 a, float factor) { return {a.x * factor, a.y * factor}; }

namespace vaquita::viewer {

/// A length in heights of the font, which follows the screen's density.
inline float em(float count) {
  return static_cast<float>(static_cast<int>(count * ImGui::GetFontSize()));
}
constexpr ImU32 packed(Rgba8 color) { return IM_COL32(color.r, color.g, color.b, 255); }
constexpr ImU32 with_alpha(ImU32 color, u32 alpha) {
  return (color & ~IM_COL32_A_MASK) | alpha << IM_COL32_A_SHIFT;
}

/// "depth failures" for depth_failures.
std::string spaced(std::string_view name);
/// Whether every word of `query` occurs in `text`, in any case.
bool matches(std::string_view text, std::string_view query);

void text(std::string_view words, ImU32 ink = color::text);
void wrapped(std::string_view words, ImU32 ink = color::text);
/// Ends at the right edge of the cell or window.
void right_aligned(std::string_view words, ImU32 ink = color::text);
/// Lines up with the buttons that follow it on the same line.
void caption(std::string_view words, ImU32 ink = color::dim);
void heading(std::string_view words);
/// For the latest item.
void tooltip(std::string_view words);
/// A square of colour, as high as a line of text.
void swatch(Rgba8 color);
/// Stays on the line if something this wide still fits.
void same_line_if_room(float width);

bool text_field(const char* id, const char* hint, std::string& value,
                ImGuiInputTextFlags flags = 0);
/// A list of those `names` that are not empty. Returns the index that the user has just picked.
std::optional<u32> choice(const char* id, std::span<const std::string_view> names, u32 current);

template <class Enum>
void choose(const char* id, Enum& value) {
  if (const auto picked = choice(id, names_of<Enum>(), static_cast<u32>(value)))
    value = static_cast<Enum>(*picked);
}

struct Box {
  ImVec2 corner;
  ImVec2 size;

  ImVec2 end() const { return corner + size; }
};
/// The largest box of this width-to-height ratio in the middle of a space.
Box fit(float ratio, Box space);

/// An image on a chequerboard, which shows its transparency. Hovering gives a pixel's value.
void show_image(const ScreenImage& texture, const Image& image, float zoom, std::string_view name);

/// Begins a window with no frame that stays in this box. End it with ImGui::End.
void begin_fixed_window(const char* id, Box box, ImGuiWindowFlags flags = 0);

/// Calls `show_row` for those of `count` rows of one height that are in view.
void visible_rows(std::size_t count, auto&& show_row) {
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(count));
  while (clipper.Step()) {
    for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
      ImGui::PushID(row);
      show_row(static_cast<std::size_t>(row));
      ImGui::PopID();
    }
  }
}

struct Column {
  const char* title = "";
  float width = 0;  ///< In ems; 0 takes what is left.
};
/// Begins a scrolling table with a heading. If it returns true, end it with ImGui::EndTable.
bool begin_list(const char* id, std::initializer_list<Column> columns, float height = 0);
/// Starts a row of a list with a first cell, and says whether the user clicked the row.
bool list_row(const std::string& first_cell, bool selected);
/// Scrolls a list so that this row is in view.
void reveal_row(std::size_t row);

}  // namespace vaquita::viewer
