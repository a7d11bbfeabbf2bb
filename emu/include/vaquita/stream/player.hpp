// Plays frames on a Gpu, making each memory update at its place among the commands.
#pragma once

#include <functional>
#include <vaquita/base/range_map.hpp>
#include <vaquita/gpu/gpu.hpp>
#include <vaquita/stream/source.hpp>

namespace vaquita {

/// A frame's updates in the order, and at the positions, at which they take effect. See
/// MemoryUpdate. `registers` are those at the start of the frame.
std::vector<MemoryUpdate> schedule_updates(const Frame& frame, const Registers& registers);

class Player {
 public:
  /// How far a Player has come.
  struct Progress {
    std::size_t frame = 0;           ///< The number of the frame that is playing, or is next.
    std::optional<Frame> playing;    ///< That frame, with its updates scheduled.
    std::size_t updates_made = 0;    ///< In that frame.
    u64 frame_start = 0;             ///< Gpu::offset() at its first byte.
    std::optional<u64> file_offset;  ///< Of that byte.
    RangeMap<bool> copied;  ///< What EFB copies wrote, for StartState::updates_spare_copies.
  };
  struct Snapshot {
    Gpu::Snapshot gpu;
    Memory::Snapshot memory;
    Progress progress;
  };

  /// `name` opens the message of any StreamError, which goes on to give the frame and the offset.
  explicit Player(const StartState& start = {}, const GpuOptions& options = {},
                  std::string name = {});
  ~Player();

  Gpu& gpu() { return gpu_; }
  Memory& memory() { return memory_; }
  const Progress& progress() const { return progress_; }

  /// Plays one whole frame.
  void play(Frame frame);
  /// Plays a source from where it stands to its end, or until `keep_going` says no after a frame.
  void play(
      Source& source, const std::function<bool()>& keep_going = [] { return true; });

  /// The same in steps: begin a frame, then play on until `position` of its bytes have run. The
  /// frame is over when all of them have. After a StreamError, play_until goes on past the fault.
  void begin(Frame frame);
  void play_until(std::size_t position);

  /// Called just before each memory update is made.
  std::function<void(const MemoryUpdate&)> on_update;

  /// "NAME: frame N, offset X: CAUSE", for a diagnostic from the frame that is playing.
  std::string describe(const Diagnostic& diagnostic) const;

  Snapshot snapshot();
  void restore(const Snapshot& snapshot);

 private:
  class CopyLog;

  void apply(const MemoryUpdate& update);

  std::string name_;
  Memory memory_;
  Gpu gpu_;
  Progress progress_;
  std::unique_ptr<CopyLog> copy_log_;
};

}  // namespace vaquita
