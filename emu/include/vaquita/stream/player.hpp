// A Gpu with its memory and a television: it plays frames, making each memory update at its place
// among the commands, and puts display copies together into pictures.
#pragma once

#include <functional>
#include <vaquita/gpu/gpu.hpp>
#include <vaquita/stream/source.hpp>

namespace vaquita {

class FrameCounter;
class RecentUpdates;

class Player {
 public:
  /// How much of the Frame that began last has been played.
  struct Progress {
    std::size_t bytes = 0;
    std::size_t updates = 0;
  };

  /// The whole state, memory included. Any Player with the same start state can restore it.
  class Snapshot {
    friend Player;
    struct Parts;
    std::shared_ptr<const Parts> parts_;
  };

  /// `name` opens the message of any StreamError, which goes on to give the frame and the offset.
  explicit Player(const StartState& start = {}, const GpuOptions& options = {},
                  std::string name = {});
  ~Player();

  /// A live source writes to these two by itself, and the Player still follows the pictures.
  Gpu& gpu() { return gpu_; }
  Memory& memory() { return memory_; }

  /// Plays one whole Frame.
  void play(Frame frame);
  /// Plays a source from where it stands to its end, or until `keep_going` says no after a Frame.
  /// To get each picture in turn, use a Playback.
  void play(
      Source& source, const std::function<bool()>& keep_going = [] { return true; });

  // The same in steps. After a StreamError, the next step goes on past the fault.

  /// Returns the frame with its updates where they will take effect.
  Frame begin(Frame frame);
  /// Plays on until `position` of the frame's bytes have run.
  void play_until(std::size_t position);
  /// Plays on to the frame's end or until a display copy has run, and says whether one has.
  bool play_pass();
  /// Whether any of the frame is left.
  bool playing() const;
  Progress progress() const;
  /// As Gpu::end_stream.
  void end_stream();

  /// Ends the frame with a picture that was scanned out of RAM, and that no display copy made.
  void show(std::shared_ptr<const Image> picture);
  /// What the television shows: the frame of the latest display copy, with the passes that it has
  /// had so far. Empty before the first.
  std::shared_ptr<const Image> picture() const;
  const FrameCounter& frames() const;

  /// "NAME: frame N, offset X: CAUSE", for a diagnostic from the frame that starts at `start`.
  std::string describe(const Diagnostic& diagnostic, std::size_t frame, StreamPosition start) const;

  Snapshot snapshot();
  void restore(const Snapshot& snapshot);

 private:
  struct State;
  class CopyWatcher;

  bool play_on(std::size_t position, bool one_pass);
  void apply(const MemoryUpdate& update);
  [[noreturn]] void rethrow_with_place(const StreamError& error) const;

  std::string name_;
  bool updates_spare_copies_;
  Memory memory_;
  Gpu gpu_;
  std::unique_ptr<State> state_;
  std::unique_ptr<RecentUpdates> recent_updates_;
  std::unique_ptr<CopyWatcher> copy_watcher_;
};

}  // namespace vaquita
