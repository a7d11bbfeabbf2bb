// The one way from a source, recorded or live, to its frames.
//
//   Playback playback(open_stream("game.dff"));
//   while (const std::optional<Picture> picture = playback.next()) look_at(*picture->display);
//
// A frame is a displayed picture, and frames count from 0. One of fewer than 480 lines might be the
// first pass of a taller one, and only the next display copy can tell. So when such a frame is
// handed out, the Gpu and its observers are already one display copy further on.
#pragma once

#include <deque>
#include <vaquita/gpu/timing.hpp>
#include <vaquita/stream/player.hpp>
#include <vaquita/stream/source_line.hpp>

namespace vaquita {

/// Which image stands for a frame.
enum class Dump : u8 {
  display,  ///< What the television shows.
  color,    ///< The copied part of the EFB, just before the copy.
  depth,    ///< The same part's depth, without loss (see to_image).
};

/// What to keep of each frame besides its picture. All of it costs time.
struct PlaybackOptions {
  GpuOptions gpu{};
  bool color = false;
  bool depth = false;
  bool writers = false;
  bool commands = false;
  /// Says for which frames to keep Picture::state_before. It needs `commands` to be of any use.
  std::function<bool(std::size_t frame)> keeps_state{};

  PlaybackOptions& keep(Dump dump) {
    color |= dump == Dump::color;
    depth |= dump == Dump::depth;
    return *this;
  }
};

/// What came of one frame. The parts that PlaybackOptions did not ask for are empty.
struct Picture {
  std::size_t number = 0;
  StreamPosition start{};
  u64 draws = 0;  ///< How many draw commands it has.
  std::shared_ptr<const Image> display{};
  /// The picture comes from a program's RAM, and no display copy made it. It has no EFB rows.
  bool scanned_out = false;
  /// After the display copy, the program has drawn over the picture with the CPU or blanked it.
  /// `display` shows that, and the commands do not.
  bool retouched = false;

  // The EFB's rows of all its passes, put together as they are on the screen.
  Image color{};
  DepthImage depth{};
  Grid<u32> writers{};  ///< As Gpu::last_writers.

  std::optional<FrameTiming> timing{};  ///< If the Gpu has timing.
  /// With these two, any Player can draw the frame again.
  Frame commands{};
  std::optional<Player::Snapshot> state_before{};

  std::shared_ptr<const Image> image(Dump dump) const;
};

/// Something that the stream survived: the first of its kind in a frame, and how many there were.
struct Warning {
  Fault fault{};
  std::string message;  ///< With the source's name and the place.
  u64 count = 0;
};

/// For a source that is sure to outlive the Playback or the Session that takes it.
inline std::shared_ptr<Source> borrow(Source& source) { return {std::shared_ptr<void>(), &source}; }

class Playback {
 public:
  /// Starts the source from its beginning.
  explicit Playback(std::shared_ptr<Source> source, PlaybackOptions options = {});
  Playback(const Playback&) = delete;
  Playback& operator=(const Playback&) = delete;
  ~Playback();

  /// The next frame; nothing after the last. A stream that goes wrong gives the frames before the
  /// fault, and from then on throws Error.
  std::optional<Picture> next();
  /// The same, but it also gives nothing when a live source comes to a retrace.
  std::optional<Picture> next_before_retrace();
  /// Whether there are no more frames to come.
  bool ended() const { return ended_ && finished_.empty(); }
  /// How many frames have been handed out.
  std::size_t count() const { return count_; }

  /// Once the stream has ended or gone wrong: what came after the last frame, which is never shown.
  Picture take_remainder();
  /// Ends the playback, and gives the commands that follow the frames handed out, as far as they
  /// have been taken from the source. Source::next gives the rest. Needs PlaybackOptions::commands.
  Frame take_unplayed();

  const Source& source() const { return *source_; }
  Feed& feed() const { return *feed_; }
  /// The call that wrote the command at this offset in the stream, if the source can tell.
  std::optional<SourceLine> locate(u64 offset) const;
  Player& player() const;
  Gpu& gpu() const { return player().gpu(); }

  /// Called just before the frame that it concerns is handed out.
  std::function<void(const Warning&)> on_warning;
  /// Asked of each fault that would end the stream. If it says yes, the stream goes on.
  std::function<bool(const Diagnostic&)> forgives;
  /// Called before each Frame that Source::next gives is played.
  std::function<void(const Frame&)> on_source_frame;
  /// Called as soon as each pass has run, with its frame so far and the pass's own commands. A
  /// frame may be handed out a pass later, by when a program may have crashed.
  std::function<void(const Picture&, const Frame& commands)> on_pass;

 private:
  struct Draft;
  class PassWatcher;

  bool run_pass();
  void take_pass(bool scanned_out);
  void take_shown_picture();
  bool has_frame_to_hand_out() const;
  void finish_open_frame();
  void end();
  void give_warnings(Draft& draft) const;
  Picture hand_out(Draft draft);

  std::shared_ptr<Source> source_;
  PlaybackOptions options_;
  std::unique_ptr<Feed> feed_;
  std::unique_ptr<Draft> pass_;  ///< What has run since the latest display copy.
  std::unique_ptr<Draft> open_;  ///< A frame that may get a further pass, if there is one.
  std::deque<std::unique_ptr<Draft>> finished_;  ///< At most two.
  std::unique_ptr<PassWatcher> watcher_;
  std::size_t count_ = 0;
  bool awaits_screen_ = false;  ///< For the frame of the latest display copy.
  bool ended_ = false;
  std::exception_ptr fault_;
};

}  // namespace vaquita
