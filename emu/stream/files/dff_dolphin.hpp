// What Dolphin's player needs of a capture, beyond a stream that a console would run.
//
// That player was made for Dolphin's own recordings, and goes wrong on three things that never
// occur in those. Each is cured by commands that have no effect, which our reader takes out again.
//   - It loses a copy that directly follows a draw. Any command but a NOP between them cures that.
//   - It loses the end of a record, unless that is a display copy. An empty draw after it cures
//   that.
//   - It does not see a display list change a vertex format, and misreads the draws that follow.
//     Writing those registers again after the call cures that.
// Evidence: replays of small captures in Dolphin 5.0-17995.
#pragma once

#include "stream/files/dff_format.hpp"
#include "stream/text/dry_run.hpp"

namespace vaquita::dff {

/// A record's commands as they are stored.
struct StoredCommands {
  std::vector<u8> bytes;
  std::vector<Addition> additions;
  std::vector<u32>
      update_positions;  ///< For each of the frame's updates that has commands after it.
};

class DolphinFixes {
 public:
  static constexpr u32 fifo_size = 0x4'0000;

  explicit DolphinFixes(const StartState& start);

  /// Call it for each frame in turn. The commands begin with `prelude`.
  StoredCommands store(const Frame& frame, std::vector<u8> prelude);
  /// Dolphin feeds commands to the GPU through a ring buffer in main memory. This is the highest
  /// place for it that none of the updates and copies so far have used.
  u32 room_for_fifo() const;

 private:
  void apply(const MemoryUpdate& update);
  void note_copy(const Command& command);
  void take_memory(u32 address, std::size_t size);
  std::vector<u8> follow_call(const Command& call);

  text::DryRun dry_run_;
  std::vector<bool> taken_;  ///< For each place that the ring could have.
};

}  // namespace vaquita::dff
