// Where one frame ends and the next begins.
//
// A frame is a displayed picture. Most are one display copy, but a picture that is too large for
// the EFB, as an antialiased one is, is drawn and copied in passes. A stream says nothing of the
// video interface, so passes have to be told from frames by the copies alone. Everything that
// numbers frames asks this class, and so all of it agrees.
#pragma once

#include <optional>
#include <vaquita/gx/copy.hpp>
#include <vaquita/gx/stream_position.hpp>

namespace vaquita {

class FrameCounter {
 public:
  /// The first frame begins at `start`.
  explicit FrameCounter(StreamPosition start = {}) : frame_start_(start), pass_start_(start) {}

  /// Whether the display copy that the registers describe is a further pass of the latest frame.
  bool continues(const Registers& registers) const;
  /// Counts that copy, which ends at `end`.
  void add_copy(const Registers& registers, StreamPosition end);
  /// Counts a frame that no display copy has made. See Gpu::note_scan_out.
  void add_scan_out(StreamPosition end);
  /// Ends the latest frame, as the end of the stream does.
  void close() { open_ = false; }

  /// How many frames have been shown, wholly or in part.
  std::size_t count() const { return count_; }
  /// Whether the latest frame is short enough for the next copy to be a further pass of it.
  bool is_open() const { return open_; }
  StreamPosition frame_start() const { return frame_start_; }
  /// Just past the latest display copy. The next frame starts here, unless a further pass does.
  StreamPosition pass_start() const { return pass_start_; }

 private:
  /// What a display copy says about the part of a picture that it holds.
  struct DisplayCopy {
    CopyPlan plan;
    /// The row of the screen that the copy starts at. It is not the row of the EFB, which the
    /// scissor offset slides over the screen.
    int screen_row = 0;
    /// The same, counted from the top of the viewport.
    float viewport_row = 0;

    explicit DisplayCopy(const Registers& registers);
  };

  static bool are_parts_of_one_picture(const DisplayCopy& upper, const DisplayCopy& lower,
                                       s64 lines_apart);

  std::size_t count_ = 0;
  bool open_ = false;
  StreamPosition frame_start_;
  StreamPosition pass_start_;
  std::optional<DisplayCopy> top_;     ///< Of the latest frame's passes, the highest in the XFB,
  std::optional<DisplayCopy> bottom_;  ///< and the lowest.
};

}  // namespace vaquita
