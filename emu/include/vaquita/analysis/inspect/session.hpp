// A place in a stream, with breakpoints and edits: the debugger without its window.
#pragma once

#include <filesystem>
#include <set>
#include <vaquita/analysis/inspect/reel.hpp>
#include <vaquita/analysis/inspect/report.hpp>

namespace vaquita::inspect {

enum class Direction : s8 { backwards = -1, forwards = 1 };

/// What came of playing a frame.
struct Outcome {
  Image picture;
  double milliseconds = 0;  ///< That a console would need for it.
  std::optional<StreamError> fault;
};

struct Breakpoint {
  Bus bus{};
  u32 address = 0;

  // NOLINTNEXTLINE(modernize-use-nullptr): it takes the comparison with 0 for one of pointers.
  friend constexpr auto operator<=>(Breakpoint, Breakpoint) = default;
};

struct Edit {
  std::string label;
  std::size_t frame_number = 0;
  Frame before;
};

/// Nothing is drawn until it is asked for. Methods throw Error if a frame that they must play
/// through is at fault, and then the session stays where it was.
class Session {
 public:
  /// Starts at frame 0. The source must outlive the session.
  explicit Session(Source& source, GpuOptions options = {});

  std::size_t frame_number() const { return number_; }
  std::size_t earliest_frame() const { return reel_.earliest(); }
  /// False if there is no such frame, or it lies too far back. Selects the frame's last command.
  bool go_to(std::size_t frame);
  /// Goes to frame 0, even of an endless source.
  void restart();
  /// Rises whenever the frame is left or edited, which ends the life of all that follows.
  u64 revision() const { return revision_; }

  const Outcome& outcome();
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

  /// Replaces the frame with one from edits.hpp. Edits in a row with one label are undone as one.
  void edit(Frame frame, std::string label);
  const std::vector<Edit>& edits() const { return edits_; }
  void undo();
  bool unsaved() const { return unsaved_; }
  /// Writes Reel::capture as a .gxs if the name ends so, or else as a .dff.
  void save(const std::filesystem::path& path);

 private:
  void leave_frame();
  void replace(std::size_t number, Frame frame);
  bool step_frame(Direction direction);

  Source& source_;
  Reel reel_;
  std::size_t number_ = 0;
  u64 revision_ = 0;
  std::optional<Outcome> outcome_;
  std::optional<Inspector> inspector_;
  std::optional<Report> report_;
  std::optional<CommandIndex> cursor_;
  std::vector<Edit> edits_;
  bool unsaved_ = false;
};

}  // namespace vaquita::inspect
