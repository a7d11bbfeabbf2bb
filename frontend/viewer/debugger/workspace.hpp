// What the panels share: the session, the user's selections, and the ways to change them.
#pragma once

#include <functional>
#include <vaquita/inspect.hpp>

#include "viewer/debugger/space/spaces.hpp"
#include "viewer/transport/transport.hpp"
#include "viewer/window/notices.hpp"
#include "viewer/window/widgets.hpp"

namespace vaquita::viewer {

using inspect::CommandIndex;

/// Differs whenever the frame's commands may.
struct FrameStamp {
  u64 stream = 0;
  u64 revision = 0;

  friend constexpr bool operator==(FrameStamp, FrameStamp) = default;
};
/// Differs whenever the frame or the selected command does.
using Stamp = std::pair<FrameStamp, CommandIndex>;

/// Something costly that a panel shows, made again only when its key changes.
template <class Key, class Value>
class Cached {
 public:
  /// If `make` throws Error, the user is told and the value is empty.
  const Value& get(Notices& notices, const Key& key, auto&& make) {
    if (key_ != key) {
      key_ = key;
      value_ = Value{};
      notices.attempt([&] { value_ = make(); });
    }
    return value_;
  }

 private:
  std::optional<Key> key_;
  Value value_{};
};

struct RegisterState {
  Registers now;
  Registers at_previous_draw;

  bool changed(Bus bus, u32 address) const {
    return now.word(bus, address) != at_previous_draw.word(bus, address);
  }
};

/// An edit in words, for the list of edits.
struct EditWords {
  std::string name;
  std::string old_value;
  std::string new_value;
};
/// Gives an edit's writes from the registers that it meets, which differ from frame to frame.
using WritesFrom = std::function<std::vector<inspect::RegisterWrite>(const Registers&)>;

class Workspace {
 public:
  Workspace(const Screen& window, ViewerOptions& options, Notices& messages)
      : screen(window), settings(options), notices(messages) {}

  const Screen& screen;
  ViewerOptions& settings;
  Notices& notices;

  std::optional<Point> pixel;                  ///< Whose history is shown.
  std::optional<std::array<float, 2>> vertex;  ///< To mark, while the vertex panel is up.
  u32 vertex_number = 0;                       ///< Which vertex of the draw that is.
  Space space = Space::eye;                    ///< Of the 3D view and the table of vertices.
  inspect::Scope scope = inspect::Scope::at_source;
  bool edits_persist = false;
  std::string_view panel_to_raise;
  bool wants_to_save = false;
  bool wants_frame_number = false;  ///< The user is about to type one.

  void attach(Transport& transport);
  Transport& transport() { return *transport_; }
  inspect::Session& session() { return transport_->session(); }
  inspect::Inspector& inspector() { return session().inspector(); }
  const inspect::Listing& listing() { return inspector().listing(); }
  const inspect::Report& report() { return session().report(); }
  /// Empty while the frames are playing, since it takes one more run of each.
  const inspect::Funnel& funnel();
  CommandIndex cursor() { return session().cursor(); }
  /// The number of the selected command among the draws, if it is one.
  std::optional<u32> draw();
  const RegisterState& registers();
  /// Of the selected command. It is empty unless that is a draw.
  const inspect::DrawGeometry& geometry();

  FrameStamp frame_stamp() { return {stream_, session().revision()}; }
  Stamp stamp() { return {frame_stamp(), cursor()}; }

  // Panels hold references into the frame, so all that follows waits until they are done.
  void defer(std::function<void()> action) { deferred_.push_back(std::move(action)); }
  /// Says whether there was anything to do.
  bool run_deferred();

  void select(CommandIndex command);
  void step_draw(inspect::Direction direction);
  void step_command(inspect::Direction direction);
  void write(WritesFrom writes, EditWords words);
  void write(std::vector<inspect::RegisterWrite> writes, EditWords words);
  void disable_draw();
  void disable_stage(u32 stage);
  void undo();
  /// Puts the rows of the pixel panel on the clipboard.
  void copy_pixel_history();

 private:
  /// Defers something that only makes sense on a frame that holds still.
  void pause_and(std::function<void()> action);

  Transport* transport_ = nullptr;
  u64 stream_ = 0;
  Cached<Stamp, inspect::DrawGeometry> geometry_;
  Cached<Stamp, RegisterState> registers_;
  Cached<std::optional<FrameStamp>, inspect::Funnel> funnel_;
  std::vector<std::function<void()>> deferred_;
};

}  // namespace vaquita::viewer
