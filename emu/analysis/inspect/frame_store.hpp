// Random access to the frames of a source that can only go forwards, in bounded memory.
//
// The source runs once, in a Playback, and the newest frame is shown as the source itself drew it.
// The commands of the latest frames are kept, with the whole state before some of them. A second
// Player draws a frame again from those, but only to go back, to show an edit, or for an Inspector.
#pragma once

#include <deque>
#include <map>
#include <vaquita/analysis/inspect/session.hpp>

namespace vaquita::inspect {

class FrameTimer;

class FrameStore {
 public:
  static constexpr std::size_t frames_per_snapshot = 15;
  static constexpr std::size_t max_snapshots = 21;
  static constexpr std::size_t max_frame_bytes = std::size_t{256} << 20;

  FrameStore(std::shared_ptr<Source> source, GpuOptions options, SessionHooks hooks, Timed timed);
  ~FrameStore();

  Timed timed() const { return timed_; }
  void set_timed(Timed timed);

  Source& source() const { return *source_; }
  Playback& playback() { return *playback_; }
  /// The first frame that can be reached. A source that ends is started again when need be; an
  /// endless one could take for ever to catch up. One that has been redrawn is redrawn again.
  std::size_t earliest() const { return source_->frame_count() || seeks_back() ? 0 : first_; }
  /// One past the newest frame that the source has made.
  std::size_t end() const { return first_ + frames_.size(); }
  std::optional<std::size_t> frame_count() const;

  /// Runs a recorded source as far as this frame, and says whether there is such a frame. Throws
  /// Error if the stream goes wrong before it.
  bool reach(std::size_t number);
  /// Runs a live source up to its next retrace.
  void run_to_retrace();
  /// Starts the source again.
  void restart();
  /// Has a SeekableSource draw this frame anew and go on from there, and forgets all other frames
  /// and all edits. If that throws Error, the frames stay as they were.
  void redraw(std::size_t number);

  // These take a frame that has been reached.

  Outcome outcome(std::size_t number);
  /// With its edits. To make those, it may move the second Player to just before the frame.
  Frame frame(std::size_t number);
  /// The second Player, just before the frame. It must be put back there before any other call.
  Player& player_before(std::size_t number);
  const std::vector<Edit>& edits() const { return edits_; }
  /// Replaces an edit or, given nothing, removes it. An index just past the last one adds an edit.
  void replace_edit(std::size_t index, std::optional<Edit> edit);
  /// The stream with its edits: all of it or, if it is endless, frame `number` alone with the
  /// memory that it starts from.
  Capture capture(std::size_t number);

 private:
  void start_playback();
  void forget_frames();
  bool seeks_back() const { return seek_ && edits_.empty(); }
  /// The number of the frame that is the playback's `count`th picture.
  std::size_t frame_of(std::size_t count) const {
    return seek_ ? count - seek_->count + seek_->frame : count;
  }
  bool run_source();
  void keep(Picture picture, std::optional<StreamError> fault = {});
  void keep_remainder(const std::optional<StreamError>& fault);
  std::size_t scanned_bytes() const;
  bool follows_an_edit(std::size_t number) const;
  bool is_edited(std::size_t number) const;
  const Frame& edited_frame(std::size_t number);
  bool times_replays() const {
    return timed_ == Timed::every_frame || options_.timing || !edits_.empty();
  }
  Outcome replay(std::size_t number);
  void replay_frame();
  void forget_old_frames(std::size_t needed);
  Capture capture_whole();

  std::shared_ptr<Source> source_;
  GpuOptions options_;
  SessionHooks hooks_;
  Timed timed_;
  std::optional<Playback> playback_;
  std::unique_ptr<FrameTimer> timer_;
  std::exception_ptr fault_;          ///< What ended the playback, if anything did.
  std::optional<std::size_t> count_;  ///< Of the frames, once the source has been to its end.
  std::size_t source_frames_ = 0;     ///< How many Frames the playback has taken from the source.
  Outcome newest_;
  bool newest_was_timed_ = false;
  /// At the latest redraw, the playback's `count`th picture became this `frame`.
  struct Seek {
    std::size_t count = 0;
    std::size_t frame = 0;
  };
  std::optional<Seek> seek_;

  std::size_t first_ = 0;  ///< The number of the first of `frames_`.
  std::deque<Frame> frames_;
  std::deque<double> milliseconds_;  ///< For each of them, what the timer gave.
  /// No commands can draw these frames again. Successive ones that look alike share their picture.
  std::map<std::size_t, std::shared_ptr<const Image>> scanned_pictures_;
  std::size_t frame_bytes_ = 0;
  std::map<std::size_t, Player::Snapshot> snapshots_;  ///< By the frame that they come before.

  std::vector<Edit> edits_;
  /// One frame as it is before any edit, and after each in turn. It takes a run of the frame to
  /// make an edit, so a drag should not have to make all the earlier ones again.
  std::vector<Frame> versions_;
  std::size_t versions_of_ = 0;  ///< The number of that frame.

  std::optional<Player> replayer_;
  std::optional<std::size_t> replayer_at_;  ///< The frame that it stands before, if any.
};

}  // namespace vaquita::inspect
