// Random access to the frames of a source that can only go forwards, in bounded memory.
#pragma once

#include <deque>
#include <exception>
#include <vaquita/stream/player.hpp>

namespace vaquita::inspect {

/// Keeps the latest frames, and a snapshot of the machine before some of them.
class Reel {
 public:
  static constexpr std::size_t frames_per_snapshot = 15;
  static constexpr std::size_t max_snapshots = 21;
  static constexpr std::size_t max_frame_bytes = std::size_t{256} << 20;

  /// The source must stand at its start, and outlive the Reel.
  Reel(Source& source, const GpuOptions& options);

  Player& player() { return player_; }
  /// The first frame that `seek` can reach. A source that ends is rewound when need be; an endless
  /// one could take for ever to catch up.
  std::size_t earliest() const { return source_.frame_count() ? 0 : first_; }

  /// Leaves the player just before a frame, and returns that frame; nothing if it is out of reach.
  /// Throws Error if a frame on the way is at fault.
  std::optional<Frame> seek(std::size_t number);
  /// Plays the frame that `seek` has just returned.
  void play();
  /// Rewinds the source.
  void restart();

  /// From now on, this is frame `number`.
  void replace(std::size_t number, Frame frame);
  /// The stream with its replaced frames: all of it or, if it is endless, frame `number` alone
  /// with the memory that it starts from.
  Capture capture(std::size_t number);

 private:
  std::size_t end() const { return first_ + frames_.size(); }
  const Frame& frame(std::size_t number) const;
  bool fetch(std::size_t number);
  void forget_oldest();

  Source& source_;
  Player player_;
  Player::Snapshot start_;
  std::optional<std::size_t> next_;  ///< The frame that the player stands before, if any.
  std::size_t first_ = 0;            ///< The number of the first of `frames_`.
  std::deque<Frame> frames_;
  std::map<std::size_t, Player::Snapshot> snapshots_;
  std::map<std::size_t, Frame> replacements_;
  std::exception_ptr source_failure_;
};

}  // namespace vaquita::inspect
