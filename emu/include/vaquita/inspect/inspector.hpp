// Takes one frame apart, and runs it again up to any of its commands.
#pragma once

#include <deque>
#include <vaquita/player.hpp>

namespace vaquita::inspect {

/// The number of a command in Listing::commands.
using CommandIndex = std::size_t;

struct CommandRecord {
  Command command;
  u32 offset = 0;                   ///< In the frame; for a command in a display list, of the call.
  std::optional<u32> list_address;  ///< Where it lies, if in a display list.
  u32 draw = 0;                     ///< How many of the frame's draws came before it.
  command::LoadXf xf_write;         ///< What it put into XF, whether directly or from an array.

  bool writes(Bus bus, u32 address) const;
};

struct CopyRecord {
  CommandIndex command = 0;
  CopyPlan plan;
};

/// What ran in a frame, display lists included and NOPs left out.
struct Listing {
  std::vector<CommandRecord> commands;
  std::vector<CommandIndex> draws;
  std::vector<CopyRecord> copies;
  Image picture;                     ///< What the television showed afterwards.
  std::optional<StreamError> fault;  ///< What cut the frame short, if anything did.
};

/// A frame in which one command is known to be bytes `begin` to `end`.
struct ExposedCommand {
  Frame frame;
  u32 begin = 0;
  u32 end = 0;

  /// Puts other bytes in the command's place. Memory updates stay with their commands.
  void replace(ByteSpan bytes);
};

class Inspector {
 public:
  /// Frames with more commands than this, or with more bytes of them, are refused.
  static constexpr std::size_t max_commands = 4'000'000;
  static constexpr std::size_t max_command_bytes = std::size_t{1} << 29;

  /// `player` must stand just before `frame`, and is the Inspector's to move until `finish`.
  Inspector(Player& player, Frame frame);
  Inspector(const Inspector&) = delete;
  Inspector& operator=(const Inspector&) = delete;

  const Frame& frame() const { return frame_; }
  const Listing& listing() const { return listing_; }
  /// What to subtract from the draw numbers that observers are given, to count from this frame.
  u64 first_draw() const { return first_draw_; }
  /// The frame's last display copy or, if it has none, its last command.
  CommandIndex last_command() const;
  /// The part of the EFB that the frame displays; all of it if it displays none.
  Rect displayed_area() const;
  /// Null unless the command is a copy.
  const CopyRecord* copy_at(CommandIndex command) const;

  /// The registers after the first `count` commands. Nothing is drawn to find them.
  Registers registers_after(std::size_t count) const;

  /// Leaves the machine just after a command, but just before a copy, whose clear would wipe out
  /// what there is to see. The observer, if any, sees the frame from its start.
  Gpu& seek(CommandIndex command, Observer* observer = nullptr);
  /// The triangles of a draw command; none for another command. Seeks to it.
  std::vector<TriangleTrace> triangles(CommandIndex command);
  /// Leaves the machine just before the frame.
  Player& rewind();
  /// Runs the first `count` commands from the start of the frame.
  Gpu& run(std::size_t count);
  /// Leaves the player after the frame, or at its fault, as if it had simply played it.
  void finish();

  /// Writes out the display list that the command is in, if it is in one, in place of its call.
  ExposedCommand expose(CommandIndex command) const;

 private:
  class Recorder;

  void play(const ExposedCommand& last, const std::function<void()>& before_last);
  std::size_t commands_run_by_seek(CommandIndex command) const;

  Player& player_;
  Player::Snapshot start_;
  Registers start_registers_;
  u64 first_draw_;
  Frame frame_;
  Listing listing_;
  std::deque<std::vector<u8>> fetched_;  ///< What the records point to, if it is not in the frame.
  std::deque<VertexLayout> layouts_;
  std::optional<std::size_t> commands_run_;  ///< Where the machine stands, if that is known.
};

/// Keeps an observer on a Gpu for as long as it lives.
class Attachment {
 public:
  Attachment(Gpu& gpu, Observer& observer) : gpu_(gpu), observer_(observer) {
    gpu.add_observer(observer);
  }
  Attachment(const Attachment&) = delete;
  Attachment& operator=(const Attachment&) = delete;
  ~Attachment() { gpu_.remove_observer(observer_); }

 private:
  Gpu& gpu_;
  Observer& observer_;
};

}  // namespace vaquita::inspect
