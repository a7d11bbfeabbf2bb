#include "viewer/window/widgets.hpp"

#include <imgui_stdlib.h>

#include <cctype>
#include <cmath>
#include <vaquita/analysis/inspect/explain.hpp>

namespace vaquita::viewer {

std::string spaced(std::string_view name) {
  std::string words(name);
  std::ranges::replace(words, '_', ' ');
  return words;
}

bool matches(std::string_view text, std::string_view query) {
  const auto alike = [](u8 a, u8 b) { return std::tolower(a) == std::tolower(b); };
  while (!query.empty()) {
    const std::string_view word = query.substr(0, query.find(' '));
    if (!word.empty() &&
        std::search(text.begin(), text.end(), word.begin(), word.end(), alike) == text.end())
      return false;
    query.remove_prefix(std::min(word.size() + 1, query.size()));
  }
  return true;
}

void text(std::string_view words, ImU32 ink) {
  ImGui::PushStyleColor(ImGuiCol_Text, ink);
  ImGui::TextUnformatted(words.empty() ? "" : words.data(),
                         words.empty() ? nullptr : words.data() + words.size());
  ImGui::PopStyleColor();
}

// ImGui would also break lines inside numbers, after the point.
void wrapped(std::string_view words, ImU32 ink) {
  const float room = ImGui::GetContentRegionAvail().x;
  std::string lines(words);
  std::size_t start = 0;
  std::size_t blank = 0;
  for (std::size_t at = 0; at <= lines.size(); ++at) {
    if (at < lines.size() && lines[at] != ' ' && lines[at] != '\n') continue;
    if (blank > start && ImGui::CalcTextSize(&lines[start], &lines[at]).x > room) {
      lines[blank] = '\n';
      start = blank + 1;
    }
    blank = at;
    if (lines[at] == '\n') start = at + 1;
  }
  text(lines, ink);
}

void right_aligned(std::string_view words, ImU32 ink) {
  const float width = ImGui::CalcTextSize(words.data(), words.data() + words.size()).x;
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() +
                       std::max(0.0F, ImGui::GetContentRegionAvail().x - width));
  text(words, ink);
}

void caption(std::string_view words, ImU32 ink) {
  ImGui::AlignTextToFramePadding();
  text(words, ink);
  ImGui::SameLine();
}

void heading(std::string_view words) {
  ImGui::Spacing();
  text(words, color::accent);
}

void tooltip(std::string_view words) {
  if (!ImGui::IsItemHovered()) return;
  ImGui::BeginTooltip();
  ImGui::PushTextWrapPos(em(34));
  text(words);
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
}

void swatch(Rgba8 color) {
  ImGui::Dummy({em(1), em(1)});
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 edge{1, 1};
  list.AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), color::hovered);
  list.AddRectFilled(ImGui::GetItemRectMin() + edge, ImGui::GetItemRectMax() - edge, packed(color));
}

void same_line_if_room(float width) {
  ImGui::SameLine();
  if (ImGui::GetContentRegionAvail().x < width) ImGui::NewLine();
}

bool text_field(const char* id, const char* hint, std::string& value, ImGuiInputTextFlags flags) {
  return ImGui::InputTextWithHint(id, hint, &value, flags);
}

std::optional<u32> choice(const char* id, std::span<const std::string_view> names, u32 current) {
  const bool named = current < names.size() && !names[current].empty();
  const std::string shown = named ? spaced(names[current]) : std::to_string(current);
  std::optional<u32> picked;
  if (!ImGui::BeginCombo(id, shown.c_str(), ImGuiComboFlags_HeightLarge)) return picked;
  for (u32 value = 0; value < names.size(); ++value) {
    if (!names[value].empty() && ImGui::Selectable(spaced(names[value]).c_str(), value == current))
      picked = value;
  }
  ImGui::EndCombo();
  return picked;
}

Box fit(float ratio, Box space) {
  const float width = std::min(space.size.x, space.size.y * ratio);
  const ImVec2 size{std::round(width), std::round(width / ratio)};
  const ImVec2 margin = (space.size - size) * 0.5F;
  return {space.corner + ImVec2{std::floor(margin.x), std::floor(margin.y)}, size};
}

void show_image(const ScreenImage& texture, const Image& image, float zoom, std::string_view name) {
  ImGui::Dummy({std::max(1.0F, std::floor(texture.size().x * zoom)),
                std::max(1.0F, std::floor(texture.size().y * zoom))});
  if (!ImGui::IsItemVisible()) return;
  const ImVec2 from = ImGui::GetItemRectMin();
  const ImVec2 to = ImGui::GetItemRectMax();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(from, to, color::control);
  const float side = em(0.75F);
  // A magnified texture can be far larger than the window, so only the squares in view are drawn.
  const ImVec2 first = (list.GetClipRectMin() - from) * (1 / side);
  const ImVec2 last = (list.GetClipRectMax() - from) * (1 / side);
  const ImVec2 all = (to - from) * (1 / side);
  const Rect squares =
      Rect{0, 0, static_cast<int>(std::ceil(all.x)), static_cast<int>(std::ceil(all.y))}.intersect(
          {static_cast<int>(first.x), static_cast<int>(first.y), static_cast<int>(last.x) + 1,
           static_cast<int>(last.y) + 1});
  for (int row = squares.top; row < squares.bottom; ++row) {
    for (int column = squares.left + (row + squares.left) % 2; column < squares.right;
         column += 2) {
      const ImVec2 at = from + ImVec2{static_cast<float>(column), static_cast<float>(row)} * side;
      list.AddRectFilled(at, {std::min(at.x + side, to.x), std::min(at.y + side, to.y)},
                         color::hovered);
    }
  }
  texture.draw(list, from, to);
  if (!ImGui::IsItemHovered()) return;
  const ImVec2 place = (ImGui::GetMousePos() - from) * (1 / zoom);
  const Point pixel{static_cast<int>(place.x), static_cast<int>(place.y)};
  if (image.bounds().contains(pixel))
    tooltip(fmt::format("{} at {}, {}: {}", name, pixel.x, pixel.y,
                        inspect::describe(image.at(pixel.x, pixel.y))));
}

void begin_fixed_window(const char* id, Box box, ImGuiWindowFlags flags) {
  ImGui::SetNextWindowPos(box.corner);
  ImGui::SetNextWindowSize(box.size);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, {1, 1});
  ImGui::Begin(id, nullptr,
               flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                   ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBringToFrontOnFocus |
                   ImGuiWindowFlags_NoFocusOnAppearing);
  ImGui::PopStyleVar(2);
}

bool begin_list(const char* id, std::initializer_list<Column> columns, float height) {
  if (!ImGui::BeginTable(
          id, static_cast<int>(columns.size()),
          ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg | ImGuiTableFlags_PadOuterX,
          {0, height})) {
    return false;
  }
  for (const auto& [title, width] : columns) {
    ImGui::TableSetupColumn(
        title, width > 0 ? ImGuiTableColumnFlags_WidthFixed : ImGuiTableColumnFlags_WidthStretch,
        em(width));
  }
  ImGui::TableSetupScrollFreeze(0, 1);
  ImGui::TableNextRow(ImGuiTableRowFlags_Headers);
  for (const Column& column : columns) {
    ImGui::TableNextColumn();
    text(column.title, color::dim);
  }
  return true;
}

bool list_row(const std::string& first_cell, bool selected) {
  ImGui::TableNextRow();
  ImGui::TableNextColumn();
  return ImGui::Selectable(first_cell.c_str(), selected, ImGuiSelectableFlags_SpanAllColumns);
}

void reveal_row(std::size_t row) {
  const float height = em(1) + 2 * ImGui::GetStyle().CellPadding.y;
  const float top = static_cast<float>(row) * height;
  const float room = ImGui::GetWindowHeight() - 2 * height;
  if (top < ImGui::GetScrollY() || top > ImGui::GetScrollY() + room)
    ImGui::SetScrollY(std::max(0.0F, top - room / 2));
}

}  // namespace vaquita::viewer
