// Takes one frame apart, and runs it again up to any of its commands.
#pragma once

#include <memory_resource>
#include <vaquita/gpu/timing.hpp>
#include <vaquita/stream/playback.hpp>

namespace vaquita::inspect {

/// The number of a command in Listing::commands.
using CommandIndex = std::size_t;

struct CommandRecord {
  Command command;
  u32 offset = 0;                   ///< In the frame; for a command in a display list, of the call.
  u32 end = 0;                      ///< Likewise.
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
  std::shared_ptr<const Image> picture;  ///< What the television showed afterwards.
  std::optional<StreamError> fault;      ///< What cut the frame short, if anything did.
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

  /// `player` must stand just before `frame`, and is left after it. From then on the Inspector
  /// moves it to and fro, and nobody else may.
  Inspector(Player& player, Frame frame);
  /// The same for a frame that a Playback has kept, with its commands and the state before them.
  /// `player` may stand anywhere, but must have the source's start state.
  Inspector(Player& player, const Picture& picture);
  Inspector(const Inspector&) = delete;
  Inspector& operator=(const Inspector&) = delete;

  const Frame& frame() const { return frame_; }
  const Listing& listing() const { return listing_; }
  /// What to subtract from the positions that observers are given, to count from this frame.
  StreamPosition start() const { return start_position_; }

  /// The frame's last display copy or, if it has none, its last command.
  CommandIndex last_command() const;
  /// The part of the EFB that the frame's last pass displays; all of it if it displays none.
  Rect displayed_area() const;
  /// Null unless the command is a draw.
  const command::Draw* draw_at(CommandIndex command) const;
  /// Null unless the command is a copy.
  const CopyRecord* copy_at(CommandIndex command) const;

  const Registers& start_registers() const { return start_registers_; }
  /// The registers after the first `count` commands. Nothing is drawn to find them.
  Registers registers_after(std::size_t count) const;

  Gpu& gpu() { return player_.gpu(); }
  /// Leaves the Gpu after the first `count` commands.
  Gpu& run(std::size_t count);
  /// Leaves it just after a command, but just before a copy, whose clear would wipe out what there
  /// is to see.
  Gpu& seek(CommandIndex command);
  /// Leaves it just before the frame, exactly as it was found.
  void rewind();
  /// Rewinds, so that the observer sees the whole of the next `run` or `seek`.
  ObserverHandle observe(Observer& observer);
  /// Runs the whole frame with the clock on, which other runs do without.
  FrameTiming time();
  /// The triangles of a draw command, which it seeks to; none for another command.
  std::vector<TriangleTrace> triangles(CommandIndex command);

  /// Writes out the display list that the command is in, if it is in one, in place of its call.
  ExposedCommand expose(CommandIndex command) const;

 private:
  class Recorder;

  void begin(Frame frame, std::size_t stop);
  void play_until(std::size_t position);

  Player& player_;
  Player::Snapshot start_;
  Registers start_registers_;
  StreamPosition start_position_;
  Frame frame_;
  Listing listing_;
  std::pmr::monotonic_buffer_resource arena_;  ///< Holds what the records point to.
  std::optional<std::size_t> commands_run_;    ///< Where the player stands, if that is known.
  bool at_start_ = false;
};

/// Finds the registers at one command after another, in a single pass over the frame.
class RegisterWalk {
 public:
  explicit RegisterWalk(const Inspector& inspector)
      : commands_(inspector.listing().commands), registers_(inspector.start_registers()) {}

  /// `count` must not fall from one call to the next.
  const Registers& after(std::size_t count);

 private:
  const std::vector<CommandRecord>& commands_;
  Registers registers_;
  std::size_t applied_ = 0;
};

}  // namespace vaquita::inspect
