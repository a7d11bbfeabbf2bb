// A place in a stream, with breakpoints and edits: the debugger without its window.
#pragma once

#include <filesystem>
#include <set>
#include <vaquita/analysis/inspect/report.hpp>

namespace vaquita::inspect {

class FrameStore;

enum class Direction : s8 { backwards = -1, forwards = 1 };

/// Which frames the timing model runs for. It makes a frame take about twice as long.
enum class Timed : u8 {
  every_frame,
  now_and_then,  ///< Outcome::milliseconds is that of a frame up to about a second earlier.
};

/// What came of playing a frame.
struct Outcome {
  std::shared_ptr<const Image> picture = std::make_shared<Image>();
  double milliseconds = 0;  ///< That a console would need for it.
  std::optional<StreamError> fault;
};

struct Breakpoint {
  Bus bus{};
  u32 address = 0;

  // NOLINTNEXTLINE(modernize-use-nullptr): it takes the comparison with 0 for one of pointers.
  friend constexpr auto operator<=>(Breakpoint, Breakpoint) = default;
};

/// Names a command in a way that still holds after an edit, and in other frames. Edits add and
/// remove commands but never draws, so it counts back from the next draw.
struct Anchor {
  std::optional<u32> next_draw;  ///< Nothing for the end of the frame.
  std::size_t commands_before = 0;

  static Anchor of(const Listing& listing, CommandIndex command);
  /// Nothing if the frame has no such draw.
  std::optional<CommandIndex> find(const Listing& listing) const;

  friend bool operator==(const Anchor&, const Anchor&) = default;
};

struct Edit {
  /// Makes the edit at a command of a frame, with a function from edits.hpp.
  std::function<Frame(const Inspector&, CommandIndex)> make;
  std::string label;
  std::string old_value{};  ///< Both are for people to read, and may be empty.
  std::string new_value{};
  /// It is made again in every later frame, at the draw that has the same number.
  bool persists = false;

  // The Session fills these in.
  std::size_t frame_number = 0;
  Anchor anchor{};

  bool applies_to(std::size_t frame) const {
    return frame == frame_number || (persists && frame > frame_number);
  }
};

/// For a caller that also wants the frames, as one that saves them does.
struct SessionHooks {
  /// Sees each frame as the source makes it.
  std::function<void(const Picture&)> on_frame{};
  /// Says of which frames it needs Picture::state_before.
  std::function<bool(std::size_t frame)> keeps_state{};
  /// As Playback::on_pass.
  std::function<void(const Picture&, const Frame& commands)> on_pass{};
};

/// Methods throw Error if a frame that they must play through is at fault, and then the session
/// stays where it was. The frame at fault can itself be opened, as can draws that no display copy
/// follows.
class Session {
 public:
  /// Starts at frame 0, which a live source has yet to make.
  explicit Session(std::shared_ptr<Source> source, GpuOptions options = {}, SessionHooks hooks = {},
                   Timed timed = Timed::every_frame);
  ~Session();

  /// A frame that went untimed is drawn again if its own time is wanted after all.
  void set_timed(Timed timed);

  const Source& source() const;
  /// How many frames the source has, as far as that is known.
  std::optional<std::size_t> frame_count() const;
  /// How many it has made so far. Until it has made one, there is no frame to look at.
  std::size_t frames_made() const;
  /// Lets a live source run up to its next retrace, and goes to its newest frame if it makes one.
  /// False once the source has ended.
  bool run_to_retrace();
  /// The picture of a live source that is newer than any frame, because it is short and so might
  /// yet get a further pass. Null if there is none, or it is shorter than the newest frame.
  std::shared_ptr<const Image> waiting_picture();

  std::size_t frame_number() const { return number_; }
  std::size_t earliest_frame() const;
  /// False if there is no such frame, or it lies too far back. If a draw was selected, so is the
  /// one with its number in each frame that has one. Otherwise the last command is selected.
  bool go_to(std::size_t frame);
  /// Goes to frame 0, even of an endless source.
  void restart();
  /// Has an animation draw this frame anew, as it must when one of its controls has changed. The
  /// selected draw stays selected. The other frames and all edits are dropped.
  void redraw();
  /// Rises whenever the frame is left or edited, which ends the life of all that follows.
  u64 revision() const { return revision_; }

  const Outcome& outcome();
  /// The call that wrote a command of this frame, if the source is a program with symbols.
  std::optional<SourceLine> locate(CommandIndex command);
  Inspector& inspector();
  const Report& report();

  CommandIndex cursor();
  void select(CommandIndex command);
  /// Both go on into the next or previous frame, and say whether they moved.
  bool step_command(Direction direction);
  bool step_draw(Direction direction);

  std::set<Breakpoint> breakpoints;
  /// Selects the frame's first write to a breakpoint from command `from` on, if there is one.
  bool break_from(CommandIndex from);

  /// Makes an edit at the selected command. If the latest edit has the same label and place, this
  /// one replaces it and takes over its old value, so that a whole drag is one edit.
  void edit(Edit edit);
  /// Replaces this frame alone with one from edits.hpp.
  void edit(Frame frame, std::string label);
  const std::vector<Edit>& edits() const;
  void set_persistence(std::size_t edit, bool persists);
  void remove_edit(std::size_t edit);
  /// Removes the latest edit and, unless it had changed this frame, goes to where it was made.
  void undo();
  bool unsaved() const { return unsaved_; }
  /// Writes the stream with its edits or, of an endless source, this frame with the memory that it
  /// needs. The file is a .gxs if its name ends so, or else a .dff.
  void save(const std::filesystem::path& path);

 private:
  void leave_frame();
  void replace_edit(std::size_t index, std::optional<Edit> edit, std::size_t frame_to_show);
  bool step_frame(Direction direction);

  std::unique_ptr<FrameStore> frames_;
  std::size_t number_ = 0;
  u64 revision_ = 0;
  std::optional<Outcome> outcome_;
  std::optional<Inspector> inspector_;
  std::optional<Report> report_;
  std::optional<CommandIndex> cursor_;
  std::optional<u32> selected_draw_;  ///< It outlasts the frame.
  bool unsaved_ = false;
};

}  // namespace vaquita::inspect
