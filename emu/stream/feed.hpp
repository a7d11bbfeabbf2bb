// A source that is running: the one interface between a Playback and whatever drives the Gpu.
#pragma once

#include <vaquita/stream/player.hpp>
#include <vaquita/stream/source_line.hpp>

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

/// A hazard that only a running program's CPU shows.
struct ProgramHazard {
  enum class Kind : u8 {
    unflushed_data,
    changed_early,
    copy_over_cached_data,
    copy_to_displayed_xfb,
    misaligned_buffer,
    copy_read_early,
    copy_read_from_cache,
    read_past_buffer,
    write_past_buffer,
    freed_buffer,
  };

  Kind kind{};
  std::string message;
  u64 offset = 0;                    ///< Of the command that it concerns, in the whole stream.
  std::optional<SourceLine> call{};  ///< For a mistake that lies in a call, and in no command.
};

/// Each call of `run` drives the Gpu on by at most one pass, so a Playback can look at every one.
class Feed {
 public:
  /// Why `run` has returned.
  enum class Stop : u8 {
    display_copy,
    scan_out,  ///< Player::show has ended a frame.
    shown,     ///< The latest display copy has reached the screen: see `waits_for_screen`.
    retrace,   ///< A live source's time has passed, or it has nothing to give yet.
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

  /// Whether a frame is held back after its display copy, until Stop::shown or the next copy, since
  /// the program may still draw over it with the CPU, or blank the screen.
  virtual bool waits_for_screen() const { return false; }
  /// At Stop::shown, what the screen shows in place of the copy. Null if it shows the copy.
  virtual std::shared_ptr<const Image> retouched_picture() const { return {}; }

  /// The call that wrote the command at this offset in the stream, if the program has symbols.
  virtual std::optional<SourceLine> locate(u64 /*offset*/) const { return {}; }

  /// Called by a recorded source before it plays each Frame that Source::next gives.
  std::function<void(const Frame&)> on_source_frame;
  /// Each is called for every hazard that a live source finds. With none, it does not look for any.
  std::vector<std::function<void(const ProgramHazard&)>> on_program_hazard;
};

}  // namespace vaquita
