// A source that is running: the one interface between a Playback and whatever drives the Gpu.
#pragma once

#include <vaquita/stream/player.hpp>

namespace vaquita {

/// Commands and memory updates, collected as they run.
class Recording {
 public:
  void add(ByteSpan commands) {
    commands_.insert(commands_.end(), commands.begin(), commands.end());
  }
  /// The update comes after the commands so far.
  void add(MemoryUpdate update);
  void add(const Frame& frame);
  /// Takes back the last bytes, and moves any update among them to the new end.
  void drop_last(std::size_t count);

  /// Hands over what has been collected, and starts afresh.
  Frame take();

 private:
  std::vector<u8> commands_;
  std::vector<MemoryUpdate> updates_;
};

/// Each call of `run` drives the Gpu on by at most one pass, so a Playback can look at every one.
class Feed {
 public:
  /// Why `run` has returned.
  enum class Stop : u8 {
    display_copy,
    retrace,  ///< A live source's time has passed, or it has nothing to give yet.
    end,
  };

  virtual ~Feed() = default;

  /// Holds the Gpu and the memory that the source drives.
  virtual Player& player() = 0;
  /// Runs up to the next stop, adding all that it runs to `recording` unless that is null. After a
  /// StreamError it can go on, from the command after the one at fault.
  virtual Stop run(Recording* recording) = 0;
  /// Gives up the rest of the Frame that Source::next gave last, if there is one, without running
  /// it.
  virtual void skip_frame(Recording& /*recording*/) {}

  /// Called by a recorded source before it plays each Frame that Source::next gives.
  std::function<void(const Frame&)> on_source_frame;
};

}  // namespace vaquita
