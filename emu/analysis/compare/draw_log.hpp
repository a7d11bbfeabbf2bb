// Naming draws for people.
#pragma once

#include <deque>
#include <vaquita/stream/playback.hpp>

namespace vaquita {

/// "draw 3 at offset 1200 (4 vertices, quads)", for a draw at this position in its frame.
std::string describe_draw(StreamPosition position, Primitive primitive, u32 vertices);

/// Remembers the latest million draws of a playback, to say which of them wrote a pixel.
class DrawLog final : public Observer {
 public:
  explicit DrawLog(Playback& playback)
      : playback_(playback), observing_(playback.gpu().observe(*this)) {}

  /// Every frame must be added, as it is handed out.
  void add_frame(const Picture& picture) { frame_starts_.push_back(picture.start); }
  /// A line for each of the draws that last wrote the most pixels with an error.
  std::vector<std::string> blame(const Grid<u32>& errors, const Grid<u32>& writers) const;

 private:
  struct Draw {
    StreamPosition position;
    Primitive primitive{};
    u16 vertices = 0;
  };

  void on_command(const CommandEvent& event) override;
  std::string describe_writer(u32 writer) const;

  const Playback& playback_;
  std::deque<Draw> draws_;
  std::vector<StreamPosition> frame_starts_;
  ObserverHandle observing_;
};

}  // namespace vaquita
