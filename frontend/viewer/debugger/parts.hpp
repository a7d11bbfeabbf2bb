// Pieces that several panels are built from.
#pragma once

#include "gx/catalog.hpp"

#include "base/format.hpp"
#include "viewer/debugger/workspace.hpp"

namespace vaquita::viewer {

void show_steps(const std::vector<inspect::Explanation>& steps);

void mark_vertex(ImDrawList& list, ImVec2 place);

ImU32 color_of(Severity severity);
ImU32 color_of(Unit unit);
/// "draw 12" or "command 340".
std::string name_of_command(Workspace& work, CommandIndex command);
/// A draw's cycles, their cause and its hazards, for a tooltip.
std::string summary_of_draw(Workspace& work, u32 draw);

/// A caption and two arrows, with more to follow on the line. Returns the one that was pressed.
std::optional<inspect::Direction> step_arrows(const char* name, const char* keys);

/// A list's search field, and the rows that pass it.
class Search {
 public:
  /// `describe_row` is called once for each row of a frame, and only if the user searches.
  const std::vector<u32>& show(Workspace& work, const char* hint, std::size_t count,
                               const std::function<std::string(u32)>& describe_row);
  /// Inside the list: scrolls to `row`, or the nearest that passes, if the selection has moved.
  void follow(Workspace& work, u32 row);
  /// Call it when the rows' descriptions have changed, although the frame has not.
  void forget() {
    texts_ = {};
    rows_ = {};
  }

 private:
  std::string query_;
  Cached<FrameStamp, std::vector<std::string>> texts_;
  Cached<std::pair<FrameStamp, std::string>, std::vector<u32>> rows_;
  const std::vector<u32>* passed_ = nullptr;
  std::optional<Stamp> followed_;
};

// Editors. Each marks a value that has changed since the previous draw.

void choose_scope(Workspace& work);
/// It is captioned with the field's name, unless given another.
void edit_field(Workspace& work, Bus bus, u32 address, const FieldInfo& field,
                std::string_view name = {});
/// A row for each of the quantities that the registers hold.
void edit_quantities(Workspace& work, std::initializer_list<inspect::Quantity> quantities,
                     std::optional<u32> light = {});
/// Floats in XF memory, row by row, across the room that is left.
void edit_floats(Workspace& work, u32 address, u32 rows, u32 columns);

}  // namespace vaquita::viewer
